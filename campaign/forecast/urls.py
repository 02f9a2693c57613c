from django.urls import path

from . import fit_pages, pages

urlpatterns = [
    path("c/<slug:slug>/desk/forecast/", pages.forecast, name="forecast"),
    path("c/<slug:slug>/desk/forecast/progress/", pages.progress, name="forecast-progress"),
    path("c/<slug:slug>/desk/forecast/stop/", pages.stop, name="forecast-stop"),
    path("c/<slug:slug>/desk/fit/", fit_pages.fit, name="fit"),
    path("c/<slug:slug>/desk/fit/answer/", fit_pages.answer, name="fit-answer"),
    path("c/<slug:slug>/desk/fit/stop/", fit_pages.stop, name="fit-stop"),
]
