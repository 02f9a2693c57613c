from django.urls import path

from . import attendance_pages

urlpatterns = [
    path("c/<slug:slug>/coming/", attendance_pages.attend, name="attend"),
    path("c/<slug:slug>/coming/card/", attendance_pages.card, name="attendance-card"),
    path("coming/<slug:token>/", attendance_pages.attend_by_mail, name="attend-by-mail"),
]
