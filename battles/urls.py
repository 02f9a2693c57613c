from django.urls import include, path

urlpatterns = [
    path("odds/", include("battles.odds.urls")),
    path("", include("battles.reports.urls")),
    path("", include("battles.armies.urls")),
    path("", include("battles.stories.urls")),
]
