"""The one-time link that creates the site's admin."""

import secrets

from magranax.models import Site, User


def token() -> str:
    """The link's token, or "" if the site has an admin."""
    if has_admin():
        Site.change(first_admin_token="")
        return ""
    value = Site.load().first_admin_token or secrets.token_urlsafe(24)
    Site.change(first_admin_token=value)
    return value


def is_valid(candidate: str) -> bool:
    real = Site.load().first_admin_token
    return secrets.compare_digest(real.encode(), candidate.encode()) and not has_admin()


def use(candidate: str) -> bool:
    """True for only one of any who try at once."""
    return bool(Site.objects.filter(first_admin_token=candidate).update(first_admin_token=""))


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()
