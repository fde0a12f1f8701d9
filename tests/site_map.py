"""A club with something on every page, and an address for every named route.

A route with a parameter that `Site` cannot fill is an error, so no new page is left out.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from io import BytesIO
from urllib.parse import urlsplit

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils import timezone
from PIL import Image

from battles.hexes import hosting
from battles.library import kept_lists
from battles.lobby import games
from battles.lobby import seats as lobby
from battles.meetings import arranging
from battles.stories import telling
from battles.urban_war.opening import open_table
from battles.web.library import views as library_views
from campaign.arbiter import announcements
from campaign.armies import battle_game
from campaign.consent import requests
from campaign.models import CalendarFeed, Campaign, Invitation, KeptMap
from campaign.notifications.chat.pictures import signature
from campaign.people import team_notes
from campaign.setup import line_up
from campaign.setup.line_up import TeamPlan
from campaign.state import map_pictures
from campaign.state.own_case import OwnCase
from campaign.turns import retreats
from rulesets.games import KEYS, game_of
from supplyline.accounts import links, tokens
from supplyline.mail import preferences
from supplyline.mail.models import Letter
from supplyline.mail.tokens import tap_path
from tests.campaign.club import Club, new_user, roster, small_chart

ADMIN_PAGES = ("index", "campaign_campaign_changelist", "campaign_campaign_change")
# Routes that are filled in from something other than the campaign's current battle and turn.
LOBBY = (
    "table_lobby", "table_lobby_poll", "table_start", "table_call_off", "table_add_seat",
    "table_remove_seat", "table_seat_force", "table_seat_list", "table_offer_seat",
)  # fmt: skip
AFTER_A_BATTLE = ("battle_stories", "battle_story", "battle_story_remove", "battle_photo", "undo")
BEFORE_THE_START = ("start_campaign", "campaign_map", "campaign_fairness")
WHILE_ORDERING = ("sandbox", "call_event", "rebuild", "give_order")
# These turn away whoever is signed in, or sign them out.
FOR_STRANGERS = (
    "account_login", "account_signup", "account_request_login_code", "account_confirm_email",
    "account_reset_password_from_key", "sign_in_link", "table_join", "table_take_seat",
    "invitation", "match_join",
)  # fmt: skip


@dataclass(frozen=True)
class Names:
    """What the club's people have typed."""

    campaign: str = "The long winter"
    players: tuple[str, ...] = ("Maud", "Kenji", "Inès", "Tom")
    models: tuple[str, ...] = ("Ada", "Bo", "Cy")
    zones: dict[str, str] = field(default_factory=dict)  # by key, as in tests/campaign/club.py
    map: str = "Small isle"
    list: str = "Raiders"
    game: str = "Friday night"
    token: str = "My bot"
    venue: str = "The back room"
    guest: str = "Sam"
    story: str = "It came down to the last die."


def named_routes(patterns=None, inherited=(), namespace=""):
    """Pairs of a route's name and its parameters. Of the admin panel, one page of each kind."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from named_routes(entry.url_patterns, parameters, inner)
        elif entry.name and (namespace != "admin:" or entry.name in ADMIN_PAGES):
            yield namespace + entry.name, parameters


def _jpeg():
    file = BytesIO()
    Image.new("RGB", (100, 40), "tan").save(file, "JPEG")
    return file.getvalue()


def _token_in(url):
    return resolve(urlsplit(url).path).kwargs["token"]


class Site:
    """`owner` plays p1, is the arbiter, hosts the game and runs the server.

    `club` is in turn 3: p1 has won one battle (`fought`) and is in another (`battle`), which has
    a table. `others_battle` is one that p1 referees.
    `ordering` waits for orders, `mustering` has not begun, and `game` is in its lobby.
    """

    def __init__(self, names=None):
        self.names = names = names or Names()
        chart = small_chart(4)
        zones = [z.model_copy(update={"name": names.zones.get(z.key, z.name)}) for z in chart.zones]
        self.chart = chart.model_copy(update={"name": names.map, "zones": tuple(zones)})
        self.club = self._found()
        self.owner = self.club.arbiter
        self.owner.is_staff = self.owner.is_superuser = True
        self.owner.save()
        self._play()
        self.ordering, self.mustering = self._found(self.owner), self._found(self.owner)
        self._start(self.ordering)
        self.on_hexes = self._found(self.owner)
        battle_game.choose(campaign_id=self.on_hexes.id, game=KEYS[0], by=self.owner)
        self._form_teams()
        self._gather()
        self._common, self._particular = self._parameters()

    def path(self, route, parameters):
        known = self._common | self._particular.get(route, {})
        if unknown := [name for name in parameters if name not in known]:
            raise LookupError(f"tests/site_map.py has no {', '.join(unknown)} for {route}")
        return reverse(route, kwargs={name: known[name] for name in parameters})

    def paths(self):
        """Every named route, filled in."""
        return {route: self.path(route, parameters) for route, parameters in named_routes()}

    def other_states(self):
        """Pages that look quite different at another stage, by a name for each."""
        paths = {"battle, settled": self.fought.get_absolute_url()}
        paths["battle_dice, settled"] = reverse("battle_dice", args=[self.fought.pk])
        paths["new_match, chosen"] = f"{reverse('new_match')}?scenario={self.scenario}"
        paths["battle, as its referee"] = self.others_battle.get_absolute_url()
        paths["campaign, ordering"] = reverse("campaign", args=[self.ordering.id]) + "?zone=bog"
        paths["campaign, mustering"] = reverse("campaign", args=[self.mustering.id])
        paths["dashboard, mustering"] = reverse("dashboard", args=[self.mustering.id])
        paths["rebuild, picking"] = reverse("rebuild", args=[self.on_hexes.id, "p1", "detachment"])
        paths["campaign, in teams"] = reverse("campaign", args=[self.in_teams.id])
        paths["sheet, ordering"] = reverse("sheet", args=[self.ordering.id])
        return paths

    def _found(self, arbiter=None):
        club = Club(4, arbiter_plays=True, start=False)
        campaign = club.campaign
        if arbiter:
            campaign.members.filter(user=club.arbiter).update(user=arbiter)
            campaign.players.filter(key="p1").update(user=arbiter)
            club.arbiter = club.users["p1"] = arbiter
        Campaign.objects.filter(pk=club.id).update(name=self.names.campaign)
        for key, name in self.names.zones.items():
            campaign.zones.filter(key=key).update(name=name)
        for (key, user), name in zip(club.users.items(), self.names.players, strict=True):
            user.name = name
            user.save(update_fields=["name"])
            campaign.players.filter(key=key).update(name=name)
        return club

    def _start(self, club):
        for key in club.users:
            club.enlist(key, *self.names.models)
        club.start()

    def _form_teams(self):
        self.in_teams = self._found(self.owner)
        by = {"campaign_id": self.in_teams.id, "by": self.owner}
        plans = [TeamPlan("", self.names.map[:60], 0), TeamPlan("", "South", 1)]
        line_up.set_teams(teams=plans, players_choose=True, **by)
        self.in_teams.start()
        team_notes.write(text=self.names.map, **by)

    def _play(self):
        club = self.club
        self._start(club)
        club.play(p1="scout bog", p2="scout elm", p3="scout glen")
        club.play(p1="scout core", p2="scout core")
        self.fought, self.past_turn = club.battle("core"), club.turn
        club.settle("core", "p1", p1=["2"], p2=["1", "2"])
        if club.turn == self.past_turn:
            retreats.choose(
                campaign_id=club.id,
                player_key="p2",
                turn_id=club.turn.pk,
                zone="elm",
                by=club.user("p2"),
            )
            club.work()
        club.play(p1="scout dune", p2="scout core", p3="scout core", p4="scout dune")
        self.battle, self.others_battle = club.battle("dune"), club.battle("core")
        meeting = {"battle_id": self.battle.pk, "by": club.user("p4")}
        arranging.propose(at=timezone.now() + timedelta(days=1), venue=self.names.venue, **meeting)
        arranging.write(text=self.names.story, **meeting)
        open_table(battle_id=self.battle.pk, scenario="sprawl", by=self.owner)
        announcements.announce(campaign_id=club.id, text=self.names.story, by=self.owner)
        photo = SimpleUploadedFile("table.jpg", _jpeg())
        telling.tell(
            battle_id=self.fought.pk, text=self.names.story, uploads=[photo], by=self.owner
        )

    def _gather(self):
        names, force = self.names, roster(*self.names.models)
        self.game = game = games.host_game(
            by=self.owner, name=names.game, scenario="sprawl", points_limit=500
        )
        lobby.join(
            battle_id=game.pk,
            token=game.join_token,
            by=self.owner,
            name=names.players[0],
            roster=force,
        )
        lobby.add_seat(battle_id=game.pk, by=self.owner, name=names.guest, roster=force)
        pack = game_of(KEYS[0]).house_pack()
        self.scenario = game_of(KEYS[0]).scenarios(pack)[0].key
        self.online = hosting.host_match(
            by=self.owner,
            game=KEYS[0],
            pack=pack,
            scenario=self.scenario,
            side="a",
            opponent="invited",
        ).battle
        self.list = kept_lists.keep(roster=force, name=names.list, by=self.owner)
        self.map = KeptMap.objects.create(owner=self.owner, chart=self.chart)

    def _parameters(self):
        """Values for any route, and then those for one route, by its name."""
        owner, game, story = self.owner, self.game, self.fought.stories.get()
        guest_seat = game.sides.get(user=None).key
        letters = Letter.objects.inbox(owner).filter(kind__in=preferences.OPTIONAL)
        letter = next(letter for letter in letters.order_by("-pk") if letter.message.picture)
        asking = next(letter for letter in letters.order_by("-pk") if letter.message.answers)
        post = self.club.campaign.chat_posts.create(
            key=f"copy:{letter.pk}", language="en", body=letter.whole_body, state="sent"
        )
        invitation = Invitation.objects.create(
            campaign_id=self.mustering.id,
            role=Invitation.Role.SPECTATOR,
            expires_at=timezone.now() + timedelta(days=7),
        )
        digest = map_pictures.store(_jpeg())
        KeptMap.objects.create(owner=owner, chart=self.chart.model_copy(update={"picture": digest}))
        newcomer = new_user(self.names.guest)
        address = EmailAddress.objects.create(user=newcomer, email=newcomer.email)
        tokens.issue(user=owner, name=self.names.token)
        case = OwnCase(
            "roll_back", {"to_turn_id": self.past_turn.pk, "reason": "Why"}, {"number": 2}
        )
        common = {
            "address": "games",
            "request_id": requests.ask(campaign_id=self.club.id, case=case, by=owner).pk,
            "token_id": owner.tokens.get().pk,
            "campaign_id": self.club.id,
            "turn_id": self.past_turn.pk,
            "battle_id": self.battle.pk,
            "player_key": "p1",
            "side_key": "p1",
            "zone": "core",
            "manual_name": "players/battles",
            "game": "2.core",
            "event_id": self.club.campaign.events.get(kind="announcement").pk,
            "which": "detachment",
            "game_key": self.fought.contest.game,
            "unit_key": "1",
            "list_id": self.list.pk,
            "map_id": self.map.pk,
            "story_id": story.pk,
            "photo_id": story.photos.get().pk,
            "digest": digest,
            "post_id": post.pk,
            "signature": signature(post.pk),
            "faction": next(iter(library_views.sample_forces())),
        }
        in_lobby = {"battle_id": game.pk, "side_key": guest_seat}
        offered = lobby.offer_seat(battle_id=game.pk, by=owner, side_key=guest_seat)
        particular = {
            **dict.fromkeys(LOBBY, in_lobby),
            **{key: {"battle_id": self.fought.pk} for key in AFTER_A_BATTLE},
            **{key: {"campaign_id": self.mustering.id} for key in BEFORE_THE_START},
            **{key: {"campaign_id": self.ordering.id} for key in WHILE_ORDERING},
            **{
                key: {"battle_id": self.online.pk}
                for key in ("match", "match_act", "match_call_off")
            },
            "match_join": {"battle_id": self.online.pk, "token": self.online.join_token},
            "match_watch": {"battle_id": self.online.pk, "token": self.online.watch_token},
            "table_join": in_lobby | {"token": game.join_token},
            "table_watch": in_lobby | {"token": game.watch_token},
            "table_take_seat": in_lobby | {"token": offered},
            "table_act": {"action": "score"},
            "battle_act": {"action": "lock"},
            "one_tap": resolve(tap_path(asking, asking.message.answers[0])).kwargs,
            "meeting_act": {"action": "write"},
            "calendar_feed": {"token": CalendarFeed.objects.create(user=owner).token},
            "battle_ruling": {"battle_id": self.others_battle.pk},
            **{
                key: {"campaign_id": self.in_teams.id}
                for key in ("my_team", "line_up", "teams_csv")
            },
            "team_ledger": {"campaign_id": self.in_teams.id, "team": 1},
            "campaign_pack": {"campaign_id": self.on_hexes.id},
            "seat": {"key": "p2"},
            "invitation": {"token": invitation.token},
            "letter": {"pk": letter.pk},
            "letter_picture": {"pk": letter.pk},
            "unsubscribe": {"token": _token_in(preferences.unsubscribe_path(letter))},
            "sign_in_link": {"token": _token_in(links.issue(newcomer))},
            "account_confirm_email": {"key": EmailConfirmationHMAC(address).key},
            "account_reset_password_from_key": {
                "uidb36": user_pk_to_url_str(newcomer),
                "key": default_token_generator.make_token(newcomer),
            },
            "admin:campaign_campaign_change": {"object_id": self.club.id},
        }
        return common, particular
