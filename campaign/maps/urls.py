from django.urls import path

from .editing import editor, import_pages
from .generating.page import map_generator
from .pictures import views

urlpatterns = [
    path("c/<slug:slug>/desk/map/picture/", views.picture_page, name="map-picture"),
    path("c/<slug:slug>/pictures/<slug:token>.jpg", views.picture_file, name="world-picture"),
    path("c/<slug:slug>/desk/map/", editor.map_editor, name="map-editor"),
    path("c/<slug:slug>/desk/map/import/", import_pages.map_import, name="map-import"),
    path("c/<slug:slug>/desk/map/generate/", map_generator, name="map-generator"),
    path("c/<slug:slug>/map.csv", import_pages.map_csv, name="map-csv"),
]
