from django.urls import include, path

from campaign.admin import panel
from magranax.hosting import reach_page
from magranax.live import addresses
from magranax.sample.copies import copy_sample
from magranax.web import errors, health

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("reach/", reach_page.reach, name="reach"),
    path("", include("campaign.urls")),
    path("live/", addresses.for_bell, name="live-bell"),
    path("c/<slug:slug>/live/", addresses.for_campaign, name="live"),
    path("admin/", panel.urls),
    path("", include("magranax.accounts.urls")),
    path("", include("magranax.api.urls")),
    path("", include("magranax.app.urls")),
    path("", include("magranax.export.urls")),
    path("", include("magranax.packs.urls")),
    path("c/<slug:slug>/copy/", copy_sample, name="copy-sample"),
    path("", include("battles.urls")),
]
