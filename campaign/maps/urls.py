from django.urls import path

from .editing import editor, import_pages

urlpatterns = [
    path("c/<slug:slug>/desk/map/", editor.map_editor, name="map-editor"),
    path("c/<slug:slug>/desk/map/import/", import_pages.map_import, name="map-import"),
    path("c/<slug:slug>/map.csv", import_pages.map_csv, name="map-csv"),
]
