from django.urls import path

from campaign.deadlines import appointments, pages, standing_orders_page

from . import devices, personal_pages, webhook_page

urlpatterns = [
    path("notices/", personal_pages.notices, name="notices"),
    path("notices/preferences/", personal_pages.preferences, name="notice-preferences"),
    path("notices/devices/add/", devices.add, name="device-add"),
    path("notices/devices/change/", devices.change, name="device-change"),
    path("notices/unsubscribe/<slug:token>/", personal_pages.unsubscribe, name="unsubscribe"),
    path("c/<slug:slug>/seats/<int:number>/orders/", standing_orders_page.orders, name="orders"),
    path("c/<slug:slug>/seats/<int:number>/away/", standing_orders_page.set_away, name="away"),
    path("c/<slug:slug>/desk/deadlines/", pages.deadlines, name="deadlines"),
    path("c/<slug:slug>/desk/deadlines/pause/", pages.pause, name="deadlines-pause"),
    path("c/<slug:slug>/desk/deadlines/extend/", pages.extend, name="deadlines-extend"),
    path("c/<slug:slug>/desk/webhook/", webhook_page.webhook, name="webhook"),
    path("c/<slug:slug>/desk/webhook/test/", webhook_page.test_post, name="webhook-test"),
    path("c/<slug:slug>/desk/webhook/test-mail/", webhook_page.test_mail, name="mail-test"),
    path("c/<slug:slug>/battles/<int:number>/date/", appointments.arrange, name="appointment"),
    path("c/<slug:slug>/battles/<int:number>/date.ics", appointments.ics, name="appointment-ics"),
]
