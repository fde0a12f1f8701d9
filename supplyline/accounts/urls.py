from django.urls import include, path, re_path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from supplyline.accounts import token_views, views

urlpatterns = [
    path("profile/", views.profile, name="profile"),
    path("tokens/", token_views.personal_tokens, name="personal_tokens"),
    path("tokens/<int:token_id>/revoke/", token_views.revoke, name="revoke_token"),
    path("language/", require_POST(set_language), name="set_language"),
    path("delete/", views.delete_account, name="delete_account"),
    path("link/<str:token>/", views.sign_in_link, name="sign_in_link"),
    # In front of allauth's own route, whose name leads here.
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_address, name="account_confirm_email"
    ),
    path("", include("allauth.account.urls")),
]
