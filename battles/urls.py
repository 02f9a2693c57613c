from django.urls import include, path

urlpatterns = [
    path("odds/", include("battles.odds.urls")),
    path("", include("battles.games.urls")),
    path("", include("battles.club_night.urls")),
    path("", include("battles.reports.urls")),
    path("", include("battles.rosters.urls")),
    path("", include("battles.stories.urls")),
]
