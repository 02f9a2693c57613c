from django.urls import path

from . import views

urlpatterns = [
    path("c/<slug:slug>/battles/club-night/", views.club_night, name="club-night"),
    path("c/<slug:slug>/battles/club-night/missing/", views.missing, name="say-missing"),
    path("c/<slug:slug>/desk/club-night/", views.take_step, name="club-night-step"),
    path("c/<slug:slug>/desk/club-night/close/", views.close_turn, name="close-turn"),
]
