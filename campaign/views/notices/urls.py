from django.urls import path

from . import appointments, deadlines, orders, personal, webhook

urlpatterns = [
    path("notices/", personal.notices, name="notices"),
    path("notices/count/", personal.count, name="notice-count"),
    path("notices/preferences/", personal.preferences, name="notice-preferences"),
    path("notices/unsubscribe/<slug:token>/", personal.unsubscribe, name="unsubscribe"),
    path("c/<slug:slug>/seats/<int:number>/orders/", orders.orders, name="orders"),
    path("c/<slug:slug>/seats/<int:number>/away/", orders.set_away, name="away"),
    path("c/<slug:slug>/desk/deadlines/", deadlines.deadlines, name="deadlines"),
    path("c/<slug:slug>/desk/deadlines/pause/", deadlines.pause, name="deadlines-pause"),
    path("c/<slug:slug>/desk/deadlines/extend/", deadlines.extend, name="deadlines-extend"),
    path("c/<slug:slug>/desk/webhook/", webhook.webhook, name="webhook"),
    path("c/<slug:slug>/desk/webhook/test/", webhook.test_post, name="webhook-test"),
    path("c/<slug:slug>/desk/webhook/test-mail/", webhook.test_mail, name="mail-test"),
    path("c/<slug:slug>/battles/<int:number>/date/", appointments.arrange, name="appointment"),
    path("c/<slug:slug>/battles/<int:number>/date.ics", appointments.ics, name="appointment-ics"),
]
