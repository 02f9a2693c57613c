from django.urls import path

from . import closing, maps, news, records, screen, story

urlpatterns = [
    path("c/<slug:slug>/chronicle/", story.chronicle, name="chronicle"),
    path("c/<slug:slug>/chronicle/news/", news.news, name="news"),
    path("c/<slug:slug>/chronicle/news/<int:number>/", news.edit, name="news-edit"),
    path("c/<slug:slug>/chronicle/news/<int:number>/remove/", news.remove, name="news-remove"),
    path("c/<slug:slug>/chronicle/timelapse/", maps.timelapse, name="timelapse"),
    path("c/<slug:slug>/chronicle/timelapse/<int:number>/", maps.timelapse, name="timelapse"),
    path("c/<slug:slug>/chronicle/timelapse/<int:number>/map.svg", maps.map_svg, name="map-svg"),
    path("c/<slug:slug>/chronicle/charts/", records.charts_page, name="charts"),
    path("c/<slug:slug>/chronicle/closing/", closing.closing, name="closing"),
    path("c/<slug:slug>/map.svg", maps.map_svg, name="map-svg"),
    path("c/<slug:slug>/map.png", maps.map_png, name="map-png"),
    path("c/<slug:slug>/screen/", screen.screen, name="screen"),
]
