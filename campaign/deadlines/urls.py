from django.urls import path

from . import appointments, pages, standing_orders_page

urlpatterns = [
    path("c/<slug:slug>/seats/<int:number>/orders/", standing_orders_page.orders, name="orders"),
    path("c/<slug:slug>/seats/<int:number>/away/", standing_orders_page.set_away, name="away"),
    path("c/<slug:slug>/desk/deadlines/", pages.deadlines, name="deadlines"),
    path("c/<slug:slug>/desk/deadlines/pause/", pages.pause, name="deadlines-pause"),
    path("c/<slug:slug>/desk/deadlines/extend/", pages.extend, name="deadlines-extend"),
    path("c/<slug:slug>/battles/<int:number>/date/", appointments.arrange, name="appointment"),
    path("c/<slug:slug>/battles/<int:number>/date.ics", appointments.ics, name="appointment-ics"),
]
