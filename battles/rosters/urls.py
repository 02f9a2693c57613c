from django.urls import path

from . import aftermath, battle_roster_pages, import_pages, roster_page, unit_page

_ARMY = "c/<slug:slug>/army/"
_ROSTERS = "c/<slug:slug>/battles/<int:number>/rosters/"

urlpatterns = [
    path(_ARMY, roster_page.army, name="army"),
    path(f"{_ARMY}<int:player>/", roster_page.army, name="roster"),
    path(f"{_ARMY}<int:player>/add/", roster_page.add, name="roster-add"),
    path(f"{_ARMY}<int:player>/import/", import_pages.import_list, name="roster-import"),
    path(f"{_ARMY}<int:player>/reinforce/", roster_page.reinforce_all, name="roster-reinforce"),
    path(f"{_ARMY}units/<int:number>/", unit_page.unit, name="unit"),
    path(f"{_ARMY}units/<int:number>/edit/", unit_page.edit, name="unit-edit"),
    path(_ROSTERS, battle_roster_pages.both_in, name="battle-rosters"),
    path(f"{_ROSTERS}<int:player>/", battle_roster_pages.sheet, name="battle-roster"),
    path(f"{_ROSTERS}<int:player>/check/", battle_roster_pages.check, name="battle-roster-check"),
    path(
        f"{_ROSTERS}<int:player>/hand-in/",
        battle_roster_pages.hand_in,
        name="battle-roster-hand-in",
    ),
    path(f"{_ROSTERS}<int:player>/after/", aftermath.aftermath, name="aftermath"),
]
