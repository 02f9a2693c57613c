from django.urls import path

from . import views
from .poll import poll

urlpatterns = [
    path("c/<slug:slug>/", views.map_page, name="map"),
    path("c/<slug:slug>/answer/", views.answer, name="answer"),
    path("c/<slug:slug>/poll/", poll, name="poll"),
]
