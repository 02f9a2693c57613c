from django.urls import include, path

urlpatterns = [
    path("", include("campaign.play.urls")),
    path("", include("campaign.lobby.urls")),
    path("", include("campaign.standings.urls")),
    path("", include("campaign.rulebook.urls")),
    path("", include("campaign.chronicle.urls")),
    path("", include("campaign.appraisals.urls")),
    path("", include("campaign.sheets.urls")),
    path("", include("campaign.desk.urls")),
    path("", include("campaign.maps.urls")),
    path("", include("campaign.tiles.urls")),
    path("", include("campaign.forecast.urls")),
    path("", include("campaign.notices.urls")),
    path("", include("campaign.deadlines.urls")),
    path("", include("campaign.nights.urls")),
]
