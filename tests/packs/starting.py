"""Making pack files, spoiling them, and starting campaigns from them."""

import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Campaign
from magranax.packs import write_pack
from tests.export.files import parts, zipped

ANSWERS = {"name": "Winter", "preset": "season", "ruleset": "magranax", "scoring": "pack"}


def packed(campaign):
    write_pack(campaign, out := io.BytesIO())
    return out.getvalue()


def tables_in(data):
    return json.loads(parts(data)["campaign.json"])


def edited(data, edit=lambda tables: None, **manifest):
    contents = parts(data)
    edit(tables := tables_in(data))
    manifest = json.loads(contents["manifest.json"]) | manifest
    return zipped(
        contents | {"campaign.json": json.dumps(tables), "manifest.json": json.dumps(manifest)}
    )


def send(client, source, **answers):
    """`source` is a shipped pack's name, or a file's bytes."""
    if isinstance(source, bytes):
        answers = {"start": "file", "pack": SimpleUploadedFile("pack.zip", source)} | answers
    return client.post("/new/", ANSWERS | {"start": source} | answers)


def start(client, source, **answers):
    page = send(client, source, **answers)
    assert page.status_code == 302, page.context["form"].errors
    return Campaign.objects.latest("pk")
