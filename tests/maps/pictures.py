"""Pictures to put under a world, and a GM who does so."""

import io
import random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign.models import WorldPicture
from tests.cast import client_of

MAGENTA = (250, 0, 250)


def picture_file(colour=MAGENTA, size=(400, 300)):
    if colour == "busy":
        image = Image.frombytes("RGB", (40, 30), random.Random(1).randbytes(3600)).resize(size, 0)
    else:
        image = Image.new("RGB", size, colour)
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def page_of(club, world):
    return f"{reverse('map-picture', args=[club.campaign.slug])}?world={world}"


def send_picture(club, world, data=None, name="map.png"):
    file = SimpleUploadedFile(name, picture_file() if data is None else data)
    return client_of(club.gm).post(page_of(club, world), {"do": "upload", "picture": file})


def give_picture(club, world, data=None):
    assert send_picture(club, world, data).status_code == 302
    club.campaign.refresh_from_db()
    return WorldPicture.objects.get(world__campaign=club.campaign, world__code=world)


def save_grid(club, world, **fields):
    usual = {"do": "grid", "shape": "pointy", "across": 10, "left": 5, "top": 8, "stretch": 100}
    response = client_of(club.gm).post(page_of(club, world), usual | fields)
    club.campaign.refresh_from_db()
    return response
