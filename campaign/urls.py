from django.urls import URLPattern, URLResolver

from campaign.archive import views as archive
from campaign.calendar import views as calendar
from campaign.chat import views as chat
from campaign.consent import views as consent
from campaign.fairness import views as fairness
from campaign.mapmaking import views as mapmaking
from campaign.replies import views as replies
from campaign.replies import webhooks
from campaign.views import (
    battle_game,
    chart,
    desk,
    detachment,
    dice,
    event_battles,
    founding,
    home,
    joining,
    mending,
    options,
    people,
    places,
    play,
    records,
    replay,
    report,
    rulings,
    sandbox,
    sheet,
)

urlpatterns: list[URLPattern | URLResolver] = [
    *archive.urlpatterns,
    *battle_game.urlpatterns,
    *chat.urlpatterns,
    *consent.urlpatterns,
    *calendar.urlpatterns,
    *desk.urlpatterns,
    *sheet.urlpatterns,
    *mending.urlpatterns,
    *event_battles.urlpatterns,
    *detachment.urlpatterns,
    *home.urlpatterns,
    *founding.urlpatterns,
    *chart.urlpatterns,
    *mapmaking.urlpatterns,
    *fairness.urlpatterns,
    *people.urlpatterns,
    *places.urlpatterns,
    *joining.urlpatterns,
    *options.urlpatterns,
    *play.urlpatterns,
    *report.urlpatterns,
    *replies.urlpatterns,
    *webhooks.urlpatterns,
    *rulings.urlpatterns,
    *sandbox.urlpatterns,
    *replay.urlpatterns,
    *records.urlpatterns,
    *dice.urlpatterns,
]
