"""Making, finding and revoking tokens. Only a hash of each is stored."""

import hashlib

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from campaign.engine import Refused
from magranax.models import ApiToken, User

PREFIX = "mgx_"
MOST_TOKENS = 20  # for one account


def in_use(user: User) -> QuerySet[ApiToken]:
    return user.api_tokens.filter(revoked=False)


def find(secret: str) -> ApiToken | None:
    working = ApiToken.objects.filter(revoked=False, user__is_active=True)
    return working.select_related("user").filter(digest=_digest(secret)).first()


@transaction.atomic
def make(user: User, name: str, may_play: bool, seed: str) -> str:
    """Returns the secret, which comes from the random `seed` that only the user's form holds.

    So a form that is sent twice makes one token, and is shown the same secret both times.
    """
    secret = (
        PREFIX + salted_hmac(__name__, f"{user.pk} {seed}", algorithm="sha256").hexdigest()[:32]
    )
    User.objects.select_for_update().get(pk=user.pk)
    if made := user.api_tokens.filter(digest=_digest(secret)).first():
        if made.revoked or (made.name, made.may_play) != (name, may_play):
            raise Refused(
                "form-used", "That form had made a token already. Press the button again."
            )
    elif in_use(user).filter(name=name).exists():
        raise Refused(
            "name-taken", "You have a token with that name. Revoke it, or use another name."
        )
    elif in_use(user).count() >= MOST_TOKENS:
        raise Refused(
            "too-many-tokens", f"You have {MOST_TOKENS} tokens. Revoke one of them first."
        )
    else:
        user.api_tokens.create(name=name, may_play=may_play, digest=_digest(secret))
    return secret


def _digest(secret: str) -> str:
    """A secret is 128 random bits, so a fast hash with no salt is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()
