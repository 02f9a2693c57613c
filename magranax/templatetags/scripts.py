import posixpath
import re
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^import [^"]*"([^"]+)";', re.MULTILINE)


@register.simple_tag
def render_blocking_script(name: str) -> SafeString:
    """A module that runs before the page is shown, with links to all that it imports.

    A browser would otherwise find each level of imports only when the one before had arrived.
    """
    imports = ((static(each),) for each in _imported_by(name))
    links = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    script = '<script type="module" src="{}" blocking="render"></script>{}'
    return format_html(script, static(name), links)


@cache
def _imported_by(name: str) -> list[str]:
    names = [name]
    for each in names:  # which grows
        for path in _IMPORT.findall((settings.STATIC_DIR / each).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(each, "..", path))
            if imported not in names:
                names.append(imported)
    return names[1:]
