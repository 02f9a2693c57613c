"""Every form that a page offers to post, as it stands when the page opens."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin


@dataclass
class Button:
    fields: dict
    action: str  # if it is not its form's


@dataclass
class PostedForm:
    action: str
    fields: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)


class Forms(HTMLParser):
    def __init__(self, path, html):
        super().__init__()
        self.path, self.found = path, []
        self.form = self.name = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and attrs.get("method") == "post":
            self.form = PostedForm(urldefrag(urljoin(self.path, attrs.get("action", ""))).url)
            self.found.append(self.form)
        if not self.form or "disabled" in attrs:
            return
        fields, name, kind = self.form.fields, attrs.get("name"), attrs.get("type")
        if tag == "button" and kind != "button":
            pressed = {name: attrs.get("value", "")} if name else {}
            self.form.buttons.append(Button(pressed, attrs.get("formaction", "")))
        elif tag in ("select", "textarea") and name:
            self.name, fields[name] = name, [""]
        elif tag == "option" and self.name and ("selected" in attrs or fields[self.name] == [""]):
            fields[self.name] = [attrs.get("value", "")]
        elif kind == "radio" and name and ("checked" in attrs or name not in fields):
            fields[name] = [attrs["value"]]
        elif kind == "checkbox" and name and ("checked" in attrs or "required" in attrs):
            fields.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag == "input" and name and kind not in ("radio", "checkbox"):
            fields[name] = [attrs.get("value") or ""]

    def handle_data(self, data):
        if self.form and self.lasttag == "textarea" and self.name:
            self.form.fields[self.name] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.name = None
        elif tag == "form":
            self.form = None
