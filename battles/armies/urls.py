from django.urls import path

from . import aftermath, army, importing, picking, units

_ARMY = "c/<slug:slug>/army/"
_ROSTERS = "c/<slug:slug>/battles/<int:number>/rosters/"

urlpatterns = [
    path(_ARMY, army.army, name="army"),
    path(f"{_ARMY}<int:player>/", army.army, name="roster"),
    path(f"{_ARMY}<int:player>/add/", army.add, name="roster-add"),
    path(f"{_ARMY}<int:player>/import/", importing.import_list, name="roster-import"),
    path(f"{_ARMY}<int:player>/reinforce/", army.reinforce_all, name="roster-reinforce"),
    path(f"{_ARMY}units/<int:number>/", units.unit, name="unit"),
    path(f"{_ARMY}units/<int:number>/edit/", units.edit, name="unit-edit"),
    path(_ROSTERS, picking.both_in, name="battle-rosters"),
    path(f"{_ROSTERS}<int:player>/", picking.sheet, name="battle-roster"),
    path(f"{_ROSTERS}<int:player>/check/", picking.check, name="battle-roster-check"),
    path(f"{_ROSTERS}<int:player>/hand-in/", picking.hand_in, name="battle-roster-hand-in"),
    path(f"{_ROSTERS}<int:player>/after/", aftermath.aftermath, name="aftermath"),
]
