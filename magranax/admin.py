from django.contrib import admin
from django.http import HttpRequest

from campaign.admin import panel
from magranax.accounts.forms import NamedForm
from magranax.models import User


@admin.register(User, site=panel)
class UserAdmin(admin.ModelAdmin[User]):
    """For renaming accounts. Roles, passwords and deleting are on the people page."""

    form = NamedForm
    fields = ["username", "email"]
    list_display = ["username", "email", "last_login"]
    search_fields = ["username", "email"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False
