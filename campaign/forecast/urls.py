from django.urls import path

from . import pages

urlpatterns = [
    path("c/<slug:slug>/desk/forecast/", pages.forecast, name="forecast"),
    path("c/<slug:slug>/desk/forecast/progress/", pages.progress, name="forecast-progress"),
    path("c/<slug:slug>/desk/forecast/stop/", pages.stop, name="forecast-stop"),
]
