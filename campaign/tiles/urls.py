from django.urls import path

from . import pages

urlpatterns = [
    path("c/<slug:slug>/desk/tiles/", pages.tile_list, name="tiles"),
    path("c/<slug:slug>/desk/add-tile/", pages.tile_form, name="tile-add"),
    path("c/<slug:slug>/desk/tiles/<slug:tile>/", pages.tile_form, name="tile"),
    path("c/<slug:slug>/desk/tiles/<slug:tile>/delete/", pages.delete_tile, name="tile-delete"),
]
