from django.urls import include, path

from . import correcting, deleting, hub, passing, rewinding, seating

_pages = [
    path("", hub.desk, name="desk"),
    path("pass/<int:number>/", passing.pass_for, name="pass-for"),
    path("delete/", deleting.delete, name="campaign-delete"),
    path("correct/<slug:what>/", correcting.correct, name="correct"),
    path("rewind/", rewinding.choose, name="rewinds"),
    path("rewind/<int:number>/", rewinding.rewind, name="rewind"),
    path("seats/", seating.overview, name="seats"),
    path("seats/<int:number>/hand-over/", seating.hand_over, name="seat-hand-over"),
    path("seats/<int:number>/invite/", seating.invite, name="seat-invite"),
    path("seats/<int:number>/autopilot/", seating.autopilot, name="seat-autopilot"),
    path("seats/<int:number>/withdraw/", seating.withdraw, name="seat-withdraw"),
    path("members/add-gm/", seating.add_gm, name="add-gm"),
    path("members/<int:number>/gm/", seating.set_gm, name="member-gm"),
    path("members/<int:number>/remove/", seating.remove_member, name="member-remove"),
]

urlpatterns = [path("c/<slug:slug>/desk/", include(_pages))]
