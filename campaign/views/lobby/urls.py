from django.urls import path

from . import home, joining, seat, setup, starting

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", starting.new, name="campaign-new"),
    path("join/<token>/", joining.join, name="join"),
    path("c/<slug:slug>/setup/", setup.setup, name="setup"),
    path("c/<slug:slug>/setup/start/", setup.start, name="start"),
    path("c/<slug:slug>/setup/invite/", setup.set_invite, name="invite"),
    path("c/<slug:slug>/leave/", setup.leave_campaign, name="campaign-leave"),
    path("c/<slug:slug>/seats/add/", joining.add, name="seat-add"),
    path("c/<slug:slug>/seats/<int:number>/", seat.seat, name="seat"),
    path("c/<slug:slug>/seats/<int:number>/cap/", seat.set_cap, name="seat-cap"),
    path("c/<slug:slug>/seats/<int:number>/leave/", seat.leave, name="seat-leave"),
]
