from django.urls import path

from battles.allies import page

from . import amendment_page, list_page, running_score, views

urlpatterns = [
    path("c/<slug:slug>/battles/", list_page.battles, name="battles"),
    path("c/<slug:slug>/battles/allies/", page.allies, name="allies"),
    path("c/<slug:slug>/battles/<int:number>/", views.battle, name="battle"),
    path("c/<slug:slug>/battles/<int:number>/score/", running_score.running_score, name="score"),
    path("c/<slug:slug>/battles/<int:number>/amend/", amendment_page.amend, name="amend"),
]
