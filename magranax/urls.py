from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from magranax import errors, views

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/", admin.site.urls),
    path("", include("magranax.accounts.urls")),
    path("", include("magranax.export.urls")),
    path("", include("campaign.urls")),
    path("", include("battles.urls")),
]
