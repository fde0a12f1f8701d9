from django.urls import URLPattern, URLResolver

from campaign.web.archive import views as archive
from campaign.web.battle_game import views as battle_game
from campaign.web.calendar import views as calendar
from campaign.web.campaign_map import views as campaign_map
from campaign.web.chat import views as chat
from campaign.web.claims import views as claims
from campaign.web.consent import views as consent
from campaign.web.creation import views as creation
from campaign.web.dashboard import views as dashboard
from campaign.web.dice import views as dice
from campaign.web.event_battles import views as event_battles
from campaign.web.fairness import views as fairness
from campaign.web.feed import views as feed
from campaign.web.going_back import views as going_back
from campaign.web.history import views as history
from campaign.web.home import views as home
from campaign.web.joining import views as joining
from campaign.web.kept_maps import views as kept_maps
from campaign.web.leaving import views as leaving
from campaign.web.lists import views as lists
from campaign.web.options import views as options
from campaign.web.people import views as people
from campaign.web.place_table import views as place_table
from campaign.web.play import views as play
from campaign.web.records import views as records
from campaign.web.replay import views as replay
from campaign.web.replies import views as replies
from campaign.web.replies import webhooks
from campaign.web.rounds import views as rounds
from campaign.web.rulings import views as rulings
from campaign.web.sandbox import views as sandbox
from campaign.web.sheet import views as sheet
from campaign.web.showing import views as showing
from campaign.web.standings import views as standings
from campaign.web.system_editor import views as system_editor
from campaign.web.teams import line_up
from campaign.web.teams import views as teams
from campaign.web.units import after_game
from campaign.web.units import views as units

urlpatterns: list[URLPattern | URLResolver] = [
    *archive.urlpatterns,
    *battle_game.urlpatterns,
    *chat.urlpatterns,
    *consent.urlpatterns,
    *calendar.urlpatterns,
    *dashboard.urlpatterns,
    *sheet.urlpatterns,
    *going_back.urlpatterns,
    *event_battles.urlpatterns,
    *lists.urlpatterns,
    *home.urlpatterns,
    *creation.urlpatterns,
    *campaign_map.urlpatterns,
    *kept_maps.urlpatterns,
    *fairness.urlpatterns,
    *people.urlpatterns,
    *teams.urlpatterns,
    *line_up.urlpatterns,
    *leaving.urlpatterns,
    *joining.urlpatterns,
    *options.urlpatterns,
    *system_editor.urlpatterns,
    *play.urlpatterns,
    *rounds.urlpatterns,
    *claims.urlpatterns,
    *place_table.urlpatterns,
    *history.urlpatterns,
    *replies.urlpatterns,
    *webhooks.urlpatterns,
    *rulings.urlpatterns,
    *sandbox.urlpatterns,
    *replay.urlpatterns,
    *records.urlpatterns,
    *units.urlpatterns,
    *after_game.urlpatterns,
    *dice.urlpatterns,
    *standings.urlpatterns,
    *feed.urlpatterns,
    *showing.urlpatterns,
]
