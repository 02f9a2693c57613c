"""Who is calling, and what they may see."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja.security import HttpBearer

from campaign.web.access import Viewer, viewer_of
from magranax.hosting.address import client_address
from magranax.models import User

from . import limits, tokens
from .errors import ApiError, unauthorised

# For the description of a route that a visitor may call too.
TOKEN_OPTIONAL: dict[str, Any] = {"security": [{}]}


@dataclass(frozen=True)
class Caller:
    user: User | None = None  # None is a visitor, who sent no token
    may_play: bool = False

    def owner(self) -> User:
        if self.user is None:
            message = "Send a token from your account page, as “Authorization: Bearer TOKEN”."
            raise unauthorised("token-needed", message)
        return self.user

    def viewer(self, slug: str) -> Viewer:
        if viewer := viewer_of(self.user.pk if self.user else None, slug):
            return viewer
        message = "There is no such campaign, or it is private and needs the token of a member."
        raise ApiError(404, "not-found", message)

    def player(self, slug: str) -> Viewer:
        """The viewer, if they may give commands."""
        self.owner()
        viewer = self.viewer(slug)
        if not self.may_play:
            raise ApiError(403, "read-only", "This token can only read. Make one that can play.")
        if viewer.member is None:
            raise PermissionDenied("You are not in this campaign.")
        return viewer


class Request(HttpRequest):
    """A request as a route gets it."""

    auth: Caller


class Token(HttpBearer):
    """A wrong token is refused even where none is needed, so that its owner finds out."""

    def __call__(self, request: HttpRequest) -> Caller:
        if caller := super().__call__(request):
            assert isinstance(caller, Caller)
            return caller
        count_visit(request)
        if tokens.PREFIX in request.headers.get("Authorization", ""):
            raise unauthorised("bad-token", "Send the token as “Authorization: Bearer TOKEN”.")
        # Any other scheme is left alone: it may be for a proxy in front of the site.
        return Caller()

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        if (found := tokens.find(token.strip())) is None:
            count_visit(request)
            message = "That token is mistyped or revoked, or its account is barred."
            raise unauthorised("bad-token", message)
        limits.count(f"user:{found.user_id}", limits.REQUESTS_A_MINUTE)
        return Caller(found.user, found.may_play)


def count_visit(request: HttpRequest) -> None:
    limits.count(f"address:{client_address(request)}", limits.VISITS_A_MINUTE)
