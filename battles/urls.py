from django.urls import include, path

urlpatterns = [
    path("odds/", include("battles.odds.urls")),
]
