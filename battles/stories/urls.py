from django.urls import path

from . import views

_BATTLE = "c/<slug:slug>/battles/<int:number>"

urlpatterns = [
    path(f"{_BATTLE}/story/", views.story, name="battle-story"),
    path(f"{_BATTLE}/story/<int:author>/remove/", views.remove_write_up, name="write-up-remove"),
    path(f"{_BATTLE}/photos/<slug:token>.jpg", views.photo, name="photo"),
    path(
        f"{_BATTLE}/photos/small/<slug:token>.jpg", views.photo, {"small": True}, name="photo-small"
    ),
    path(f"{_BATTLE}/photos/<slug:token>/remove/", views.remove_photo, name="photo-remove"),
]
