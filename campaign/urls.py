from django.urls import include, path

urlpatterns = [
    path("", include("campaign.views.play.urls")),
    path("", include("campaign.views.lobby.urls")),
    path("", include("campaign.views.standings.urls")),
    path("", include("campaign.views.rulebook.urls")),
    path("", include("campaign.views.chronicle.urls")),
    path("", include("campaign.views.desk.urls")),
    path("", include("campaign.views.mapping.urls")),
    path("", include("campaign.views.forecast.urls")),
    path("", include("campaign.views.notices.urls")),
]
