"""Making, opening and spoiling export files."""

import hashlib
import io
import json
import zipfile

from magranax.export import export_campaign, import_campaign


def exported(campaign):
    export_campaign(campaign, out := io.BytesIO())
    return out.getvalue()


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return out.getvalue()


def edited(data, edit=lambda tables: None, **manifest):
    """The export with its tables changed, and its checksum made to agree."""
    contents = parts(data)
    edit(tables := json.loads(contents["campaign.json"]))
    body = json.dumps(tables).encode()
    manifest = {"sha256": hashlib.sha256(body).hexdigest()} | manifest
    manifest = json.loads(contents["manifest.json"]) | manifest
    return zipped(contents | {"campaign.json": body, "manifest.json": json.dumps(manifest)})


def round_trip(campaign, gm):
    first = exported(campaign)
    arrived = import_campaign(io.BytesIO(first), gm)
    assert parts(exported(arrived)) | {"manifest.json": ""} == parts(first) | {"manifest.json": ""}
    return arrived
