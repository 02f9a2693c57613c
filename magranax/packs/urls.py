from django.urls import path

from . import new_page, sharing_page

urlpatterns = [
    path("new/", new_page.new, name="campaign-new"),
    path("c/<slug:slug>/desk/pack/", sharing_page.about, name="pack"),
    path("c/<slug:slug>/desk/pack.zip", sharing_page.download, name="pack-file"),
]
