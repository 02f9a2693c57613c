from django.urls import path

from . import charts_page, closing, hex_history, log, map_files, news, screen, story, timelapse

urlpatterns = [
    path("c/<slug:slug>/chronicle/", story.chronicle, name="chronicle"),
    path("c/<slug:slug>/chronicle/turns/<int:number>/", story.chronicle, name="chronicle"),
    path("c/<slug:slug>/chronicle/log/", log.log, name="log"),
    path("c/<slug:slug>/chronicle/hexes/<str:code>/", hex_history.hex_history, name="hex-history"),
    path("c/<slug:slug>/chronicle/news/", news.news, name="news"),
    path("c/<slug:slug>/chronicle/news/<int:number>/", news.edit, name="news-edit"),
    path("c/<slug:slug>/chronicle/news/<int:number>/remove/", news.remove, name="news-remove"),
    path("c/<slug:slug>/chronicle/timelapse/", timelapse.timelapse, name="timelapse"),
    path("c/<slug:slug>/chronicle/timelapse/<int:number>/", timelapse.timelapse, name="timelapse"),
    path(
        "c/<slug:slug>/chronicle/timelapse/<int:number>/map.svg", map_files.map_svg, name="map-svg"
    ),
    path("c/<slug:slug>/chronicle/charts/", charts_page.charts_page, name="charts"),
    path("c/<slug:slug>/chronicle/closing/", closing.closing, name="closing"),
    path("c/<slug:slug>/map.svg", map_files.map_svg, name="map-svg"),
    path("c/<slug:slug>/map.png", map_files.map_png, name="map-png"),
    path("c/<slug:slug>/screen/", screen.screen, name="screen"),
]
