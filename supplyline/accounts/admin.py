"""The site admin is often a player too, so nothing here leads into someone else's account."""

from typing import Any

# Both register pages when imported, which must happen before we can take them away.
import allauth.account.admin  # noqa: F401
import django.contrib.auth.admin  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from supplyline.accounts.models import SignInLink, User
from supplyline.accounts.oversight import OversightAdmin
from supplyline.accounts.profiles import save_profile
from supplyline.name_fields import PersonField
from supplyline.names import NameField

admin.site.unregister([EmailAddress, Group])


@admin.register(User)
class UserAdmin(OversightAdmin):
    list_display = ["name", "email", "language", "time_zone", "is_active", "is_staff", "last_login"]
    list_filter = ["is_active", "is_staff", "language"]
    search_fields = ["name", "email"]
    ordering = ["name"]
    readonly_fields = ["email", "is_staff", "date_joined", "last_login"]
    fields = ["name", "language", "time_zone", "is_active", *readonly_fields]
    formfield_overrides = {NameField: {"form_class": PersonField}}

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        save_profile(user=obj, fields=form.changed_data)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # No admin can lock out another, or themselves.
        return [*self.readonly_fields, *(["is_active"] if obj and obj.is_staff else [])]


@admin.register(EmailAddress)
class EmailAddressAdmin(OversightAdmin):
    list_display = fields = ("email", "user", "primary", "verified")
    list_filter = ["primary", "verified"]
    search_fields = ["email", "user__name"]


@admin.register(SignInLink)
class SignInLinkAdmin(OversightAdmin):
    list_display = fields = ("user", "expires_at")
    search_fields = ["user__name", "user__email"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting a link revokes it."""
        return admin.ModelAdmin.has_delete_permission(self, request, obj)
