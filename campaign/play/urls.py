from django.urls import path

from . import views

urlpatterns = [
    path("c/<slug:slug>/", views.map_page, name="map"),
    path("c/<slug:slug>/answer/", views.answer, name="answer"),
    path("c/<slug:slug>/challenges/answer/", views.answer_challenge, name="answer-challenge"),
]
