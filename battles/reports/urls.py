from django.urls import path

from . import allies, amending, club_night, listing, views

urlpatterns = [
    path("c/<slug:slug>/battles/", listing.battles, name="battles"),
    path("c/<slug:slug>/battles/club-night/", club_night.club_night, name="club-night"),
    path("c/<slug:slug>/battles/allies/", allies.allies, name="allies"),
    path("c/<slug:slug>/battles/<int:number>/", views.battle, name="battle"),
    path("c/<slug:slug>/battles/<int:number>/amend/", amending.amend, name="amend"),
]
