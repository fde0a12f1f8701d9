"""The least that a signed-in page can cost: five trivial queries, behind the same middleware."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.models import Campaign
from supplyline import urls


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    found = sum(Campaign.objects.filter(pk=pk).exists() for pk in range(1, 6))
    return HttpResponse(str(found))


urlpatterns = [path("floor", floor), *urls.urlpatterns]
