from django.urls import path

from . import page

urlpatterns = [path("c/<slug:slug>/appraisals/<int:number>/", page.appraisal, name="appraisal")]
