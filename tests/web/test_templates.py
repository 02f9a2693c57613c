import re

from django.conf import settings

WHOLE_TAG = re.compile(r"\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}")


def test_no_tag_is_split_over_two_lines_which_django_would_show_as_text():
    (folder,) = settings.TEMPLATES[0]["DIRS"]
    templates = list(folder.rglob("*.html"))
    split = [
        f"{path.relative_to(folder)}, line {number}"
        for path in templates
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if re.search(r"\{[{%#]", WHOLE_TAG.sub("", line))
    ]
    assert templates
    assert split == []
