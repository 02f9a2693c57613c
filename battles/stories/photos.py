"""Keeping a battle's photos, and how many more there is room for."""

from typing import NamedTuple

from django.core.files.base import ContentFile

from battles.models import Photo
from campaign.models import Attack, Campaign, Member
from campaign.web.files import stored
from campaign.web.files.pictures import MAX_MB, Picture

MOST_IN_A_BATTLE = 12
MOST_IN_A_CAMPAIGN = 1000
MOST_ON_TRIAL = 24
LARGEST_STORY_MB = MOST_IN_A_BATTLE * MAX_MB + 1  # with one to spare for the words


def filed(picture: Picture) -> Photo:
    """Writes a picture's files, and returns its Photo unsaved."""
    photo = Photo(width=picture.width, height=picture.height)
    photo.image.save(f"{photo.token}.jpg", ContentFile(picture.jpeg), save=False)
    try:
        photo.thumbnail.save(f"{photo.token}-small.jpg", ContentFile(picture.thumbnail), save=False)
    except OSError:
        stored.discard(photo)
        raise
    return photo


def keep(attack: Attack, member: Member | None, picture: Picture, caption: str = "") -> Photo:
    photo = filed(picture)
    photo.attack, photo.member, photo.caption = attack, member, caption
    photo.save()
    return photo


class Room(NamedTuple):
    places: int
    limit: str  # the limit that will be reached first, in words


def room_in(attack: Attack) -> Room:
    """How many more photos the battle can take."""
    total = Photo.objects.filter(attack__campaign=attack.campaign_id).count()
    left = {
        f"A battle holds {MOST_IN_A_BATTLE} photos.": MOST_IN_A_BATTLE - attack.photos.count(),
        f"A campaign holds {MOST_IN_A_CAMPAIGN:,} photos.": MOST_IN_A_CAMPAIGN - total,
    }
    if _is_on_trial(attack.campaign):
        who = attack.campaign.copied_by or "one of its GMs"
        until = f"until the site's admin lets {who} start campaigns"
        left[f"This campaign holds {MOST_ON_TRIAL} photos, {until}."] = MOST_ON_TRIAL - total
    limit = min(left, key=left.__getitem__)
    return Room(max(left[limit], 0), limit)


def _is_on_trial(campaign: Campaign) -> bool:
    """Whether its owner may not start campaigns, as with a newcomer's copy of the sample.

    Anyone can sign up and take a copy, which must not let them fill the host's disk.
    """
    if campaign.copied_by:
        return not campaign.copied_by.may_start_campaigns
    gms = campaign.members.filter(is_gm=True).select_related("user")
    return not any(getattr(gm.user, "may_start_campaigns", False) for gm in gms)
