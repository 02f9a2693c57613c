"""What the rulebook's own text is marked up with."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.rulebook.diagrams import DIAGRAMS

register = template.Library()


@register.simple_block_tag
def numbered(content: str, number: str, title: str) -> SafeString:
    return format_html(
        '<div class="numbered" id="rule-{0}"><h3><span>{0}</span> {1}</h3>{2}</div>',
        number,
        title,
        content,
    )


@register.simple_block_tag
def ruling(content: str) -> SafeString:
    return format_html('<span class="ruling"><b>Ruling</b> {}</span>', content)


@register.simple_block_tag
def setting(content: str) -> SafeString:
    return format_html('<mark class="setting" title="A setting">{}</mark>', content)


@register.simple_tag
def see(number: str) -> SafeString:
    return format_html('<a href="#rule-{0}">{0}</a>', number)


@register.simple_block_tag(takes_context=True)
def diagram(context: template.Context, content: str, name: str) -> SafeString:
    """The diagram called `name`, with the tag's content as its caption."""
    drawing = DIAGRAMS[name].drawing(context["board"].tiles)
    return format_html("<figure>{}<figcaption>{}</figcaption></figure>", drawing, content)
