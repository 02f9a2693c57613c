from django.urls import path

from . import attack, builders, fight, guide, quick_tests, tracker

urlpatterns = [
    path("", guide.index, name="odds"),
    path("eragorn/tracker/", tracker.page, name="odds-tracker"),
    path("<slug:slug>/", attack.page, name="odds-attack"),
    path("<slug:slug>/fight/", fight.page, name="odds-fight"),
    path("<slug:slug>/tests/", quick_tests.page, name="odds-tests"),
    path("<slug:slug>/tests/<slug:test>/", quick_tests.page, name="odds-test"),
    path("<slug:slug>/build/", builders.index, name="odds-builders"),
    path("<slug:slug>/build/<slug:unit>/", builders.page, name="odds-builder"),
    path("<slug:slug>/reference/", guide.reference, name="odds-reference"),
]
