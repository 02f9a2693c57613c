from django.urls import path

from . import pages

urlpatterns = [
    path("c/<slug:slug>/standings/", pages.standings, name="standings"),
    path("c/<slug:slug>/factions/", pages.factions, name="factions"),
    path("c/<slug:slug>/factions/<slug:faction>/", pages.faction, name="faction"),
]
