from django.urls import path

from . import devices, personal_pages, webhook_page

urlpatterns = [
    path("notices/", personal_pages.notices, name="notices"),
    path("notices/preferences/", personal_pages.preferences, name="notice-preferences"),
    path("notices/devices/add/", devices.add, name="device-add"),
    path("notices/devices/change/", devices.change, name="device-change"),
    path("notices/unsubscribe/<slug:token>/", personal_pages.unsubscribe, name="unsubscribe"),
    path("c/<slug:slug>/desk/webhook/", webhook_page.webhook, name="webhook"),
    path("c/<slug:slug>/desk/webhook/test/", webhook_page.test_post, name="webhook-test"),
    path("c/<slug:slug>/desk/webhook/test-mail/", webhook_page.test_mail, name="mail-test"),
]
