from django.urls import path

from . import deployment_page, page

urlpatterns = [
    path("c/<slug:slug>/appraisals/<int:number>/", page.appraisal, name="appraisal"),
    path("c/<slug:slug>/deployment/", deployment_page.deployment, name="deployment"),
]
