"""Keeping and removing a battle's photos, with their files."""

from datetime import datetime

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from battles.models import Photo
from campaign.models import Attack, Campaign, Member

from .pictures import Picture

MOST_IN_A_BATTLE = 12
MOST_IN_A_CAMPAIGN = 1000
MOST_ON_TRIAL = 24


def filed(picture: Picture) -> Photo:
    """With its files written, and its row not yet saved."""
    photo = Photo(width=picture.width, height=picture.height)
    photo.image.save(f"{photo.token}.jpg", ContentFile(picture.jpeg), save=False)
    photo.thumbnail.save(f"{photo.token}-small.jpg", ContentFile(picture.thumbnail), save=False)
    return photo


def keep(
    attack: Attack,
    member: Member | None,
    picture: Picture,
    caption: str = "",
    at: datetime | None = None,
) -> Photo:
    photo = filed(picture)
    photo.attack, photo.member, photo.caption = attack, member, caption
    photo.at = at or timezone.now()
    photo.save()
    return photo


def remove(photo: Photo) -> None:
    def delete_files() -> None:
        photo.image.delete(save=False)
        photo.thumbnail.delete(save=False)

    photo.delete()
    transaction.on_commit(delete_files)


def why_no_room(attack: Attack, count: int) -> str:
    """Empty if that many more photos fit."""
    room = MOST_IN_A_BATTLE - attack.photos.count()
    if count > room:
        return f"A battle holds {MOST_IN_A_BATTLE} photos, and this one has room for {room} more."
    total = Photo.objects.filter(attack__campaign=attack.campaign_id).count() + count
    if total > MOST_IN_A_CAMPAIGN:
        return f"A campaign holds {MOST_IN_A_CAMPAIGN:,} photos. Remove some to make room."
    if total > MOST_ON_TRIAL and _is_on_trial(attack.campaign):
        who = attack.campaign.copied_by or "one of its GMs"
        return (
            f"This campaign holds {MOST_ON_TRIAL} photos, until the site's admin lets {who} "
            "start campaigns."
        )
    return ""


def _is_on_trial(campaign: Campaign) -> bool:
    """Anyone can sign up and copy the sample, which must not let them fill the host's disk."""
    if campaign.copied_by:
        return not campaign.copied_by.may_start_campaigns
    gms = campaign.members.filter(is_gm=True).select_related("user")
    return not any(getattr(gm.user, "may_start_campaigns", False) for gm in gms)
