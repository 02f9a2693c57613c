from django import template
from django.db.models import prefetch_related_objects

from campaign.models import Attack

register = template.Library()


@register.simple_tag
def load_stories(battles: Attack | list[Attack]) -> str:
    """Fetch the write-ups and photos of all these battles at once."""
    rows = battles if isinstance(battles, list) else [battles]
    prefetch_related_objects(rows, "write_ups__member", "photos__member")
    return ""
