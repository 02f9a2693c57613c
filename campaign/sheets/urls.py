from django.urls import path

from . import views

urlpatterns = [
    path("c/<slug:slug>/sheet/", views.order_sheet, name="order-sheet"),
    path("c/<slug:slug>/sheet/hand-in/", views.hand_in, name="hand-in-sheet"),
    path("c/<slug:slug>/desk/sheets/", views.close_sheets, name="close-sheets"),
]
