"""The words of the letters about rounds, draws and challenges, in each reader's language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from campaign.models import Contest, Turn
from campaign.notifications import seed_letters
from campaign.notifications.place_letters import PlaceLetters
from campaign.notifications.turn_letters import challenge_choices, map_link
from campaign.reports.pictures import for_a_letter
from campaign.reports.place_words import place_name
from campaign.reports.round_words import (
    challenge_headline,
    cost_of_silence,
    game_terms,
    night_words,
    why_the_bye,
)
from campaign.reports.scenes import Scene, realm_scene
from campaign.reports.standings import StandingsTable, standings_table
from campaign.reports.victory import team_verdict
from campaign.state.position import Position
from campaign.state.schedule import games_due
from rulesets.facts import Fact
from rulesets.systems import challenges, draws, games, stakes
from rulesets.systems.book import Game
from rulesets.systems.state import State
from supplyline.mail.messages import Message, Question, Section
from supplyline.phrases import listed, moment

LEADERS_SHOWN = 10


@dataclass
class RoundLetters:
    """`state` is the present one, and `turn` its round. A reader with no seat has no key."""

    position: Position
    state: State
    turn: Turn
    contests: Sequence[Contest]  # of that round, and of any that has just closed
    _tables: dict[str | None, StandingsTable] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.campaign, self.system = self.position.campaign, self.position.campaign.system
        self.places = PlaceLetters(self.position, self.state)

    def opening(self, last: Turn | None, key: str | None) -> Message:
        """One letter for the round that has closed and the one that has opened."""
        subject, paragraphs, sections = self._my_round(key)
        if self.system.has_purchases and key in self.state.still_in():
            paragraphs.append(_("Before the round closes, list in secret what you want to buy."))
        if last:
            paragraphs += [*self._forfeits(last, key), *self._place(key)]
            sections += [
                self.places.news(last, key),
                self._results(last),
                self._standings(_("Standings"), LEADERS_SHOWN),
            ]
        elif self.system.standings.ladder:
            paragraphs += self._place(key)
            sections.append(self._standings(_("Standings"), LEADERS_SHOWN))
        return self._mapped(self._message(subject, paragraphs, [*sections, self._seeds(key, last)]))

    def draw(self, key: str | None) -> Message:
        """Where challenges came first."""
        subject, paragraphs, sections = self._my_round(key)
        return self._mapped(self._message(subject, paragraphs, [*sections, self._seeds(key)]))

    def ending(self, key: str | None) -> Message:
        winners = self.state.winners
        verdict = ngettext(
            "%(winners)s has won the campaign.", "%(winners)s share the victory.", len(winners)
        )
        paragraphs = [verdict % {"winners": self._names(winners)}] if winners else []
        if winners and self.system.teams:
            paragraphs = [team_verdict(self.system, [self.position.players[k] for k in winners])]
        paragraphs += [_("Congratulations!")] if key in winners else self._place(key)
        awards = [
            _("%(award)s: %(players)s (%(measure)s %(value)d)")
            % {
                "award": award.name,
                "players": self._names(award.keys),
                "measure": award.label,
                "value": award.value,
            }
            for award in self._table().awards
            if award.keys
        ]
        sections = [
            Section(_("Awards"), awards),
            self._standings(_("Final standings")),
            self._results(self.turn),
            self._seeds(key),
        ]
        subject = _("%(campaign)s is over") % {"campaign": self.campaign.name}
        shown = [section for section in sections if section.lines]
        return self._mapped(Message(subject, paragraphs, shown, map_link(self.campaign)))

    def challenged(self, challenger: str, key: str) -> Message:
        players, turn = self.position.players, self.turn
        stake = self.state.book.challenges[turn.number, challenger, key].stake
        place = self.position.atlas.names.get(stake, "")
        headline = challenge_headline(players[challenger].name, place)
        rules = self.system.in_round(turn.number).games
        names = {"player": players[challenger].name, "number": turn.number}
        paragraphs = [_("%(player)s challenges you to a game in round %(number)d.") % names]
        if turn.deadline:
            paragraphs.append(_("Answer by %(when)s.") % {"when": moment(turn.deadline)})
        paragraphs.append(cost_of_silence(forfeits=rules.decline == "forfeit"))
        offered = Game("", turn.number, "challenge", (), self.system.limit(turn.number))
        choices, question = challenge_choices(players[key], players[challenger], turn, stake)
        sections = [choices, *self.places.about(stake), self._terms(offered)]
        return self._message(headline, paragraphs, sections, question)

    def news(self, facts: Sequence[Fact], key: str) -> Message:
        """Of what has befallen one player in the middle of a round."""
        told = [self._sentence(fact, key) for fact in facts]
        made = [self.state.book.games[f.game] for f in facts if isinstance(f, games.Paired)]
        sections = [self._terms(game, key) for game in made]
        sections += [
            s
            for f in facts
            if isinstance(f, stakes.Staked)
            for s in self.places.about(f.stake.place)
        ]
        paragraphs = [*told, *(self._by_when() if made else [])]
        seeds = [self._seeds(key)] if made else []
        return self._message(told[-1].rstrip(".。"), paragraphs, [*sections, *seeds])

    def _sentence(self, fact: Fact, key: str) -> str:
        if isinstance(fact, challenges.ChallengeEntry):
            names = {"player": self._names([fact.player]), "target": self._names([fact.target])}
            if isinstance(fact, challenges.ChallengeWithdrawn):
                return _("%(player)s has withdrawn their challenge.") % names
            if isinstance(fact, challenges.ChallengeDeclined) and fact.is_silent:
                return _("Your challenge to %(target)s has lapsed.") % names
            return _("%(target)s has declined your challenge.") % names
        if isinstance(fact, draws.ByeGiven):
            return _("You have the bye.")
        if isinstance(fact, stakes.Staked):
            words = {"player": self._names([fact.stake.attacker])}
            words["place"] = place_name(self.position.atlas.names[fact.stake.place])
            return _("%(player)s has named %(place)s as the stake.") % words
        assert isinstance(fact, games.GameEntry)
        rivals = {"players": self._names(self.state.rivals(key, fact.sides))}
        if isinstance(fact, challenges.ChallengeForfeited):
            return self._result(self.state.book.games[fact.game])
        if isinstance(fact, games.CalledOff):
            return _("Your game against %(players)s is called off.") % rivals
        if isinstance(fact, games.Paired) and fact.source == "challenge" and key == fact.sides[0]:
            return _("%(players)s has accepted your challenge.") % rivals
        return _("You play %(players)s.") % rivals

    def _my_round(self, key: str | None) -> tuple[str, list[str], list[Section]]:
        state, turn = self.state, self.turn
        facts = {"number": turn.number}
        theirs = [game for game in state.book.games_in(turn.number) if key in game.sides]
        carried = [g for g in state.book.open_games() if key in g.sides and g not in theirs]
        to_play = [game for game in theirs if game.status == "open"]
        paragraphs = [self._result(game) for game in theirs if game.status != "open"]
        subject = _("round %(number)d is open")
        if to_play:
            rivals = listed(self._names(state.rivals(key, g.sides)) for g in to_play)
            return (
                _("you play %(players)s in round %(number)d") % {**facts, "players": rivals},
                [_("You play %(players)s.") % {"players": rivals}, *self._by_when(), *paragraphs],
                [*(self._terms(game, key) for game in (*to_play, *carried)), self._pairings()],
            )
        if (turn.number, key) in state.book.byes:
            subject = _("you have the bye in round %(number)d")
            paragraphs.append(why_the_bye(self.system))
        elif key in state.present():
            paragraphs += self._how_to_find_a_game()
        elif key in state.still_in():
            paragraphs.append(_("You are away for this round, so you get no new game."))
        elif turn.night:
            paragraphs.append(_("Club night: %(night)s.") % {"night": night_words(turn.night)})
        paragraphs += self._by_when() if carried else []
        sections = [*(self._terms(game, key) for game in carried), self._pairings()]
        return subject % facts, paragraphs, sections

    def _how_to_find_a_game(self) -> list[str]:
        turn, sources = self.turn, self.system.in_round(self.turn.number).sources
        found = []
        if challenges.takes_challenges(self.system, self.state):
            found.append(_("You may challenge someone."))
        if "log" in sources:
            found.append(_("You may play anyone, and log the game afterwards."))
        if turn.phase == Turn.Phase.CHALLENGES:
            found.append(_("Whoever has no game at the draw is given one."))
        if turn.deadline and found:
            found.append(_("The deadline is %(when)s.") % {"when": moment(turn.deadline)})
        return found

    def _by_when(self) -> list[str]:
        due = games_due(self.campaign, self.turn)
        return [_("Report the result by %(when)s.") % {"when": moment(due)}] if due else []

    def _terms(self, game: Game, key: str | None = None) -> Section:
        against, places = self.state.rivals(key, game.sides), self.position.atlas.names
        sharing = len(game.sides) - len(against)
        terms = game_terms(game, self.turn.number, self.turn.night, places, sharing)
        lines = [_("%(label)s: %(value)s") % {"label": label, "value": v} for label, v in terms]
        if not game.sides:
            return Section(_("The game"), lines)
        is_attacker = game.stake and game.stake.attacker == key
        if is_attacker and stakes.stakes_for(self.system, self.state, game)[1:]:
            lines.append(_("You attack, and may name another stake before the game."))
        if mates := [side for side in game.sides if side not in (key, *against)]:
            lines.insert(0, _("You play beside %(players)s.") % {"players": self._names(mates)})
        rivals = self._names(against)
        return Section(_("Your game against %(players)s") % {"players": rivals}, lines)

    def _pairings(self) -> Section:
        book, number = self.state.book, self.turn.number
        lines = [self._names(game.sides) for game in book.games_in(number) if game.is_meeting]
        lines += [
            _("%(player)s has the bye.") % {"player": self._names([key])}
            for key in self.state.seats
            if (number, key) in book.byes
        ]
        return Section(_("Games of round %(number)s") % {"number": number}, lines)

    def _results(self, turn: Turn) -> Section:
        """With those that were carried into that round, and have ended in it."""
        ended = {contest.game for contest in self.contests if contest.turn_id == turn.pk}
        lines = [
            self._result(game)
            for game in self.state.book.games.values()
            if game.round == turn.number or game.key in ended
        ]
        return Section(_("Results of round %(number)d") % {"number": turn.number}, lines)

    def _result(self, game: Game) -> str:
        winners = game.verdict.winners
        names = {
            "sides": self._names(game.sides),
            "winners": self._names(winners),
            "losers": self._names(side for side in game.sides if side not in winners),
        }
        if game.status == "open":
            return _("The game between %(sides)s is still to be settled.") % names
        if game.status == "void":
            return _("The game between %(sides)s is void.") % names
        if game.status == "forfeit":
            return _("%(losers)s forfeits to %(winners)s.") % names
        if not winners:
            return _("%(sides)s drew.") % names
        count = len(winners)
        won = ngettext(
            "%(winners)s defeated %(losers)s.", "%(winners)s defeated %(losers)s.", count
        )
        return won % names

    def _forfeits(self, last: Turn, key: str | None) -> list[str]:
        """A forfeit of mine from the round before is said outright, and not only in a list."""
        earlier = self.state.book.games_in(last.number)
        return [self._result(g) for g in earlier if g.status == "forfeit" and key in g.sides]

    def _place(self, key: str | None) -> list[str]:
        teams = [row for row in self._table().teams if row.rank]
        for team in (row for row in teams if key in row.members):
            theirs = {"rank": team.rank, "count": len(teams)}
            return [_("Your team’s place in the standings: %(rank)d of %(count)d.") % theirs]
        ranks = {row.key: row.rank for row in self._table().rows if row.rank}
        if key not in ranks:
            return []
        place = {"rank": ranks[key], "count": len(ranks)}
        return [_("Your place in the standings: %(rank)d of %(count)d.") % place]

    def _standings(self, title: str, most: int | None = None) -> Section:
        table, lines = self._table(), []
        rows = table.rows if table.is_ladder else table.teams or table.rows
        for row in [row for row in rows if row.rank][:most]:
            has_score = row.scores and not table.is_ladder
            score = f" ({row.scores[0].label} {row.scores[0].value})" if has_score else ""
            lines.append(f"{row.rank}. {row.name}{score}")
        return Section(title, lines)

    def _table(self) -> StandingsTable:
        if (language := get_language()) not in self._tables:
            self._tables[language] = standings_table(self.system, self.state, self.position.players)
        return self._tables[language]

    def _seeds(self, key: str | None, last: Turn | None = None) -> Section:
        turns = [seed_letters.turn_line(turn, self.campaign) for turn in (last, self.turn) if turn]
        mine = [
            c for c in self.contests if key in c.value.sides and c.game in self.state.book.games
        ]
        return seed_letters.section(
            *turns, *(seed_letters.contest_line(c, self.position) for c in mine)
        )

    def _mapped(self, message: Message) -> Message:
        return replace(message, picture=for_a_letter(self._scene)) if self._scene else message

    @cached_property
    def _scene(self) -> Scene | None:
        is_mapped = self.state.land and self.system.has_map
        return realm_scene(self.campaign, self.state) if is_mapped else None

    def _names(self, keys: Iterable[str]) -> str:
        return listed(self.position.players[key].name for key in keys)

    def _message(
        self,
        subject: str,
        paragraphs: list[str],
        sections: list[Section],
        question: Question | None = None,
    ) -> Message:
        names = {"campaign": self.campaign.name, "subject": subject}
        shown = [section for section in sections if section.lines]
        link = map_link(self.campaign)
        subject = _("%(campaign)s: %(subject)s") % names
        return Message(subject, paragraphs, shown, link, question=question)
