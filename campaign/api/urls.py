from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger

from campaign.api import battles, campaigns, errors, places, rounds
from campaign.api.auth import TokenAuth, for_one_caller


class Reference(Swagger):
    template = "api/reference.html"


@csrf_exempt
def no_such_endpoint(request: HttpRequest) -> HttpResponse:
    return errors.answer(request, Http404())


api = NinjaAPI(
    title="Supplyline",
    version="1",
    description="Make a personal token on your profile page, then choose Authorize.",
    urls_namespace="api",
    auth=TokenAuth(),
    # Swagger would otherwise show a badge from its makers' site, and put links inside buttons.
    docs=Reference(settings={"validatorUrl": None, "deepLinking": False}),
)
api.add_decorator(for_one_caller, mode="view")
api.add_router("campaigns", campaigns.router)
api.add_router("campaigns", rounds.router)
api.add_router("campaigns", places.router)
api.add_router("battles", battles.router)
errors.handle_errors(api)

urlpatterns = [path("", api.urls), re_path("", no_such_endpoint)]
