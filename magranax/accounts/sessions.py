from django.contrib.auth.backends import ModelBackend


class Backend(ModelBackend):
    """Django's own sign-in. Each session stores this path, so moving it would sign everyone out."""
