from django.urls import path

from . import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("app/icon-<int:size>.png", views.icon, name="app-icon"),
    path("app/offline/", views.offline, name="offline"),
    path("app/pages.json", views.pages_to_save, name="pages-to-save"),
]
