from django.urls import path

from . import deletion_pages, people, views

urlpatterns = [
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", views.SignOut.as_view(), name="logout"),
    path("signup/", views.sign_up, name="signup"),
    path("setup/<token>/", views.create_first_admin, name="first_admin"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset_password"),
    path("account/", views.account, name="account"),
    path("account/delete/", deletion_pages.delete_own, name="delete_account"),
    path("people/", people.people, name="people"),
    path("people/role/", people.set_role, name="set_role"),
    path("people/delete/", deletion_pages.delete_another, name="delete_person"),
    path("people/sign-up/", people.set_sign_up, name="set_sign_up"),
    path("people/reset-link/", people.give_reset_link, name="give_reset_link"),
    path("people/test-mail/", people.send_test_mail, name="send_test_mail"),
]
