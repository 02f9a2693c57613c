"""Filling in a page's form as a browser would, hidden fields and all."""

from html import unescape
from html.parser import HTMLParser

from django.urls import reverse

from tests.cast import client_of


class Form(HTMLParser):
    """The fields of a page that has one form to post, as they were when it was opened."""

    def __init__(self, who, url):
        super().__init__()
        self.client, self.url, self.data, self.name = client_of(who), url, {}, None
        response = self.client.get(url)
        assert response.status_code == 200
        self.text = text_of(response)
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.name = attrs.get("name", self.name)
        if tag == "input" and (
            attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs
        ):
            self.data[self.name] = attrs.get("value", "on" if "checked" in attrs else "")
        elif tag == "option" and ("selected" in attrs or self.name not in self.data):
            self.data[self.name] = attrs["value"]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.name not in self.data:
            self.data[self.name] = data.removeprefix("\n")

    def send(self, values=None, **more):
        """A value of None unticks a box."""
        data = self.data | (values or {}) | more
        return self.client.post(self.url, {k: v for k, v in data.items() if v is not None})

    def save(self, values=None, **more):
        response = self.send(values, **more)
        assert response.status_code == 302, text_of(response)
        return response


def text_of(response):
    return " ".join(unescape(response.text).split())


def at(club, route, *args):
    return reverse(route, args=[club.campaign.slug, *args])


def admin_url(club, model, *keys, page="change"):
    return reverse(f"admin:campaign_{model}_{page}", args=["/".join([club.campaign.slug, *keys])])


def list_url(club, model, page="changelist"):
    return f"{reverse(f'admin:campaign_{model}_{page}')}?campaign={club.campaign.slug}"


def last_entry(club):
    club.campaign.refresh_from_db()
    return club.campaign.entries.last()
