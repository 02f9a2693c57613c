from django.urls import path

from . import challenge_page, played_page

urlpatterns = [
    path("c/<slug:slug>/played/", played_page.played, name="played"),
    path("c/<slug:slug>/challenges/", challenge_page.challenges, name="challenges"),
]
