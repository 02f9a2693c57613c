from django.contrib import admin
from django.urls import include, path

from magranax import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("magranax.accounts.urls")),
    path("", include("campaign.urls")),
    path("", include("battles.urls")),
]
