"""Template tags about accounts."""

from urllib.parse import quote

from django import template
from django.urls import reverse

register = template.Library()

# Pages for getting in. Nobody wants to come back to one after signing in.
_ENTRANCES = {"login", "signup", "reset_password", "first_admin"}


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    """The sign-in page, which then leads on to the page that the visitor wanted."""
    request = context.get("request")
    if request is None:
        return reverse("login")
    if request.resolver_match and request.resolver_match.url_name in _ENTRANCES:
        wanted = context.get("next")
    else:
        wanted = request.get_full_path()
    return reverse("login") + (f"?next={quote(wanted)}" if wanted else "")
