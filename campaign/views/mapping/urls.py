from django.urls import path

from . import editor, files

urlpatterns = [
    path("c/<slug:slug>/desk/map/", editor.map_editor, name="map-editor"),
    path("c/<slug:slug>/desk/map/import/", files.map_import, name="map-import"),
    path("c/<slug:slug>/map.csv", files.map_csv, name="map-csv"),
]
