from django.urls import path

from . import aftermath, battle_roster_pages, import_pages, roster_page, unit_page

_ARMY = "c/<slug:slug>/army/"
_ROSTERS = "c/<slug:slug>/battles/<int:number>/rosters/"

urlpatterns = [
    path(_ARMY, roster_page.roster, name="my-roster"),
    path(f"{_ARMY}<int:army_number>/", roster_page.roster, name="roster"),
    path(f"{_ARMY}<int:army_number>/add/", roster_page.add, name="roster-add"),
    path(f"{_ARMY}<int:army_number>/import/", import_pages.import_list, name="roster-import"),
    path(
        f"{_ARMY}<int:army_number>/reinforce/", roster_page.reinforce_all, name="roster-reinforce"
    ),
    path(f"{_ARMY}units/<int:number>/", unit_page.unit, name="unit"),
    path(f"{_ARMY}units/<int:number>/edit/", unit_page.edit, name="unit-edit"),
    path(_ROSTERS, battle_roster_pages.both_in, name="battle-rosters"),
    path(f"{_ROSTERS}<int:army_number>/", battle_roster_pages.sheet, name="battle-roster"),
    path(
        f"{_ROSTERS}<int:army_number>/check/", battle_roster_pages.check, name="battle-roster-check"
    ),
    path(
        f"{_ROSTERS}<int:army_number>/hand-in/",
        battle_roster_pages.hand_in,
        name="battle-roster-hand-in",
    ),
    path(f"{_ROSTERS}<int:army_number>/after/", aftermath.aftermath, name="aftermath"),
]
