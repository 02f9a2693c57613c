from django.urls import path

from . import views

urlpatterns = [
    path("import/", views.campaign_import, name="campaign-import"),
    path("c/<slug:slug>/export.zip", views.campaign_export, name="campaign-export"),
    path("c/<slug:slug>/desk/reuse/", views.campaign_reuse, name="campaign-reuse"),
]
