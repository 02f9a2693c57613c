from django.urls import path

from . import pages

urlpatterns = [
    path("rules/", pages.rules, name="rules"),
    path("join/<token>/rules/", pages.for_the_invited, name="join-rules"),
    path("c/<slug:slug>/rules/", pages.rulebook, name="rulebook"),
]
