"""Every way in which a request can fail, in one shape."""

from dataclasses import dataclass, field
from typing import Any, get_args

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from campaign.engine import Refused

from .fields import CommandName

MOST_FAULTS_TOLD = 5


class Error(BaseModel):
    code: str = Field(
        description="Tells a program why, and never changes. By status: 400 `invalid`; "
        "401 `token-needed`, `bad-token`; 403 `read-only`, `forbidden`; 404 `not-found`; "
        "405 `wrong-method`; 409 `not-owed`, `wrong-command`, `key-reused`, or one for each "
        "refusal by the rules; 413 `too-large`; 429 `too-many-requests`, with Retry-After; "
        "500 `server-error`; 503 `unavailable`."
    )
    message: str = Field(description="Tells a person why, in plain text.")
    rule: str | None = Field(description="The number of the rule that forbids it, if one does.")


@dataclass
class ApiError(Exception):
    status: int
    code: str
    message: str
    rule: str = ""
    headers: dict[str, str] = field(default_factory=dict)

    def response(self) -> JsonResponse:
        error = Error(code=self.code, message=self.message, rule=self.rule or None)
        return JsonResponse(error.model_dump(), status=self.status, headers=self.headers)


def invalid(message: str) -> ApiError:
    return ApiError(400, "invalid", message)


def unauthorised(code: str, message: str) -> ApiError:
    return ApiError(401, code, message, headers={"WWW-Authenticate": "Bearer"})


def answers(schema: Any, *statuses: int) -> dict[int, Any]:
    """A route's answers, for the description: its own, and the errors that any route can give."""
    return {200: schema} | dict.fromkeys(sorted((400, 401, 404, 429, *statuses)), Error)


EXPECTED = (ApiError, Refused, PermissionDenied, ValidationError, HttpError)


def respond(request: HttpRequest, exception: Any) -> JsonResponse:
    """The answer to one of the EXPECTED exceptions."""
    match exception:
        case ApiError():
            error = exception
        case Refused():
            error = ApiError(409, exception.code, exception.message, exception.rule)
        case PermissionDenied():
            error = ApiError(403, "forbidden", str(exception))
        case ValidationError():
            error = invalid(" ".join(map(_fault, exception.errors[:MOST_FAULTS_TOLD])))
        case _:
            error = invalid(f"The body is not valid JSON: {exception.__cause__}.")
    return error.response()


def _fault(error: dict[str, Any]) -> str:
    """Such as "score.attacker: Field required."."""
    source, *steps = error["loc"]
    if source == "body":
        steps = steps[2:]  # without the view's name for the body, and the command's
    place = ".".join(map(str, steps)) or source
    match error["type"]:  # Pydantic words these for those who know Python.
        case "union_tag_invalid" | "union_tag_not_found":
            return f"command: Give one of {', '.join(get_args(CommandName))}."
        case "model_type" | "model_attributes_type":
            return f"{place}: Input should be a JSON object."
    return f"{place}: {error['msg']}."


def in_place_of_a_page(status: int) -> ApiError:
    """For an error page that the rest of the site gave."""
    retry = "A command can safely be sent again with the same key."
    code, message = {
        404: ("not-found", "The API has no such address. /api/v1/openapi.json lists them all."),
        405: ("wrong-method", "That address does not take this method."),
        500: ("server-error", f"The fault is ours, and is in the server's log. {retry}"),
        503: ("unavailable", f"The site is in trouble. Try again shortly. {retry}"),
    }.get(status, ("invalid", "The request could not be read, or is not for this site's address."))
    return ApiError(status, code, message)
