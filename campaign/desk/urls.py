from django.urls import include, path

from . import (
    armies_page,
    correction_page,
    deletion_page,
    dice_battles,
    front_page,
    pass_page,
    rewind_pages,
    texts_page,
    words_page,
)

_pages = [
    path("texts/", texts_page.own_texts, name="own-texts"),
    path("", front_page.desk, name="desk"),
    path("pass/<int:number>/", pass_page.pass_for, name="pass-for"),
    path("roll-battles/", dice_battles.roll_battles, name="roll-battles"),
    path("delete/", deletion_page.delete, name="campaign-delete"),
    path("correct/<slug:what>/", correction_page.correct, name="correct"),
    path("words/", words_page.words, name="words"),
    path("rewind/", rewind_pages.choose, name="rewinds"),
    path("rewind/<int:number>/", rewind_pages.rewind, name="rewind"),
    path("seats/", armies_page.overview, name="armies"),
    path("seats/<int:number>/hand-over/", armies_page.hand_over, name="army-hand-over"),
    path("seats/<int:number>/invite/", armies_page.invite, name="army-invite"),
    path("seats/<int:number>/autopilot/", armies_page.autopilot, name="army-autopilot"),
    path("seats/<int:number>/withdraw/", armies_page.withdraw, name="army-withdraw"),
    path("members/add-gm/", armies_page.add_gm, name="add-gm"),
    path("members/<int:number>/gm/", armies_page.set_gm, name="member-gm"),
    path("members/<int:number>/remove/", armies_page.remove_member, name="member-remove"),
]

urlpatterns = [path("c/<slug:slug>/desk/", include(_pages))]
