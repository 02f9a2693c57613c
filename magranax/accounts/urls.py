from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

urlpatterns = [
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", LoginView.as_view(), name="signup"),
    path("account/", LoginView.as_view(), name="account"),
    path("people/", LoginView.as_view(), name="people"),
]
