from django.urls import include, path

from . import attendance_pages, calendar_pages, feed

_for_gms = [
    path("", calendar_pages.calendar, name="calendar"),
    path("make/", calendar_pages.make, name="calendar-make"),
    path("add/", calendar_pages.add, name="calendar-add"),
    path("drop/", calendar_pages.drop, name="calendar-drop"),
    path("club/", calendar_pages.club, name="calendar-club"),
    path("pause/", calendar_pages.pause, name="calendar-pause"),
    path("pace/", calendar_pages.pace, name="calendar-pace"),
    path("<int:turn>/", calendar_pages.night, name="calendar-night"),
]

urlpatterns = [
    path("c/<slug:slug>/desk/calendar/", include(_for_gms)),
    path("c/<slug:slug>/coming/", attendance_pages.attend, name="attend"),
    path("c/<slug:slug>/coming/card/", attendance_pages.card, name="attendance-card"),
    path("coming/<slug:token>/", attendance_pages.attend_by_mail, name="attend-by-mail"),
    path("calendar/", feed.feed_page, name="calendar-feed"),
    path("calendar/<slug:token>.ics", feed.feed, name="calendar-ics"),
]
