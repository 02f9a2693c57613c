from django.urls import path

from . import army_page, emblem_pages, home, joining, setup_page, team_page, thumbnails

urlpatterns = [
    path("", home.home, name="home"),
    path("join/<token>/", joining.join, name="join"),
    path("join/<token>/thumbnail.webp", thumbnails.for_the_invited, name="join-thumbnail"),
    path("c/<slug:slug>/thumbnail.webp", thumbnails.for_a_reader, name="thumbnail"),
    path("c/<slug:slug>/setup/", setup_page.setup, name="setup"),
    path("c/<slug:slug>/setup/start/", setup_page.start, name="start"),
    path("c/<slug:slug>/setup/invite/", setup_page.set_invite, name="invite"),
    path("c/<slug:slug>/leave/", setup_page.leave_campaign, name="campaign-leave"),
    path("c/<slug:slug>/seats/add/", joining.add, name="army-add"),
    path("c/<slug:slug>/seats/<int:number>/", army_page.details, name="army"),
    path("c/<slug:slug>/seats/<int:number>/cap/", army_page.set_cap, name="army-cap"),
    path("c/<slug:slug>/seats/<int:number>/leave/", army_page.leave, name="army-leave"),
    path("c/<slug:slug>/seats/<int:number>/emblem/", emblem_pages.upload, name="emblem"),
    path(
        "c/<slug:slug>/seats/<int:number>/emblem/remove/", emblem_pages.remove, name="emblem-remove"
    ),
    path("c/<slug:slug>/emblems/<slug:token>.jpg", emblem_pages.emblem_file, name="emblem-file"),
    path("c/<slug:slug>/teams/<int:number>/", team_page.team, name="team"),
    path("c/<slug:slug>/teams/<int:number>/force/", team_page.name_force, name="team-force"),
    path("c/<slug:slug>/teams/<int:number>/add/", team_page.add_player, name="team-add"),
    path("c/<slug:slug>/teams/<int:number>/change/", team_page.change, name="team-change"),
]
