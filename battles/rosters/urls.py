from django.urls import path, register_converter

from . import aftermath, battle_roster_pages, import_pages, roster_page, unit_page
from .owners import KeyConverter

register_converter(KeyConverter, "owner")

_ARMY = "c/<slug:slug>/army/"
_ROSTERS = "c/<slug:slug>/battles/<int:number>/rosters/"

urlpatterns = [
    path(_ARMY, roster_page.roster, name="my-roster"),
    path(f"{_ARMY}<owner:key>/", roster_page.roster, name="roster"),
    path(f"{_ARMY}<owner:key>/add/", roster_page.add, name="roster-add"),
    path(f"{_ARMY}<owner:key>/import/", import_pages.import_list, name="roster-import"),
    path(f"{_ARMY}<owner:key>/reinforce/", roster_page.reinforce_all, name="roster-reinforce"),
    path(f"{_ARMY}units/<int:number>/", unit_page.unit, name="unit"),
    path(f"{_ARMY}units/<int:number>/edit/", unit_page.edit, name="unit-edit"),
    path(_ROSTERS, battle_roster_pages.more_in, name="battle-rosters"),
    path(f"{_ROSTERS}<owner:key>/", battle_roster_pages.sheet, name="battle-roster"),
    path(f"{_ROSTERS}<owner:key>/check/", battle_roster_pages.check, name="battle-roster-check"),
    path(
        f"{_ROSTERS}<owner:key>/hand-in/",
        battle_roster_pages.hand_in,
        name="battle-roster-hand-in",
    ),
    path(f"{_ROSTERS}<owner:key>/after/", aftermath.aftermath, name="aftermath"),
]
