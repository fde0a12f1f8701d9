from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from supplyline.crawlers import robots
from supplyline.health import healthz

# The admin's own form would bypass allauth's rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Supplyline"

handler500 = "campaign.api.errors.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("robots.txt", robots, name="robots"),
    path("admin/status/", include("campaign.admin.status")),
    path("admin/", admin.site.urls),
    path("accounts/", include("supplyline.accounts.urls")),
    path("api/v1/", include("campaign.api.urls")),
    path("mail/", include("supplyline.mail.urls")),
    path("manual/", include("supplyline.manual.views")),
    path("lists/", include("battles.web.library.urls")),
    path("battles/", include("battles.urls")),
    path("", include("campaign.urls")),
]
