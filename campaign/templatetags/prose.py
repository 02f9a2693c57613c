"""Markdown that players write: no raw HTML, no images, and no heading in the page's outline."""

from django import template
from django.utils.html import escape, format_html, urlize
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

register = template.Library()

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable("strikethrough")
_REL = "nofollow ugc noreferrer"


@register.filter
def markdown(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "p"
        if token.type == "heading_open":
            token.attrSet("class", "eyebrow")
        _link(token.children or [])
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return mark_safe(html)


def _link(inline: list[Token]) -> None:
    """Pasted addresses and images become links, unless they are inside one."""
    inside = 0
    for token in inline:
        if token.type in ("link_open", "link_close"):
            inside += token.nesting
        if token.type == "link_open":
            token.attrSet("rel", _REL)
        elif token.type == "text" and not inside and "://" in token.content:
            token.type = "html_inline"
            token.content = urlize(token.content, nofollow=True, autoescape=True)
        elif token.type == "image":
            address, words = token.attrs["src"], token.content or "A picture"
            link = format_html('<a href="{}" rel="{}">{}</a>', address, _REL, words)
            token.type, token.content = "html_inline", escape(words) if inside else link
