from django.urls import include, path

from campaign.admin import panel
from magranax import errors, views

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("", include("campaign.urls")),  # early, as routes are tried in turn and most are polls
    path("admin/", panel.urls),
    path("", include("magranax.accounts.urls")),
    path("", include("magranax.export.urls")),
    path("", include("magranax.sample_copies")),
    path("", include("battles.urls")),
]
