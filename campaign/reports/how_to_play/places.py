"""Places, what is built on them, and teams."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.reports.game_words import heading, named
from campaign.reports.how_to_play.chapter import Chapter, RuleTable, amount, amounts
from rulesets.systems.system import BuildingRules, KindRules, PlaceRules, System
from rulesets.systems.teams import team_names
from supplyline.phrases import listed


def holdings(rules: System, places: PlaceRules) -> Chapter:
    sentences = [*_start(rules, places), *taking(rules)]
    tables = []
    if rules.buildings:
        sentences.append(_("A place of yours can hold one building, bought as a round closes."))
        rows = [
            (heading(name), " · ".join(_building(each, rules.currency)))
            for name, each in rules.buildings.items()
        ]
        tables.append(RuleTable(_("Buildings"), rows))
    if rows := [(heading(name), " · ".join(_kind(each))) for name, each in places.kinds.items()]:
        tables.append(RuleTable(_("Kinds of place"), rows))
    return Chapter(_("Places"), "flag", sentences, tables)


def _start(rules: System, places: PlaceRules) -> Iterator[str]:
    if not places.start:
        yield _("Every place is free at the start.")
        return
    if rules.teams:
        yield _("Each team starts with its share of the places.")
    else:
        yield ngettext(
            "You start with %(count)d place.", "You start with %(count)d places.", places.start
        ) % {"count": places.start}
    if places.home == "protected":
        yield _("One place is your home, which you can never lose.")


def taking(rules: System) -> Iterator[str]:
    """`rules` are one phase's."""
    places = rules.places
    if places is None or (places.claim != "buy" and places.stake == "none"):
        return
    yield from _buying(rules, places) if places.claim == "buy" else _fighting(rules, places)
    if places.reach == "adjacent":
        yield _("You can take only a place that borders one of yours.")


def _buying(rules: System, places: PlaceRules) -> Iterator[str]:
    yield _(
        "Before a round closes, list in secret what you want to buy. "
        "Players then buy one thing each in turn, from last in the standings to first."
    )
    if (price := places.prices.free) is not None:
        yield _("A free place costs %(price)s.") % {"price": _price(price, rules.currency)}
    if (price := places.prices.beaten) is not None:
        beaten = _("A place of someone whom you beat in that round costs %(price)s.")
        yield beaten % {"price": _price(price, rules.currency)}


def _fighting(rules: System, places: PlaceRules) -> Iterator[str]:
    yield {
        "free": _("Each game is fought for a free place, if there is one."),
        "rival": _("Each game is fought for a place of the defender’s, if there is one."),
        "any": _("Each game is fought for a place: a free one, or the defender’s."),
    }[places.stake]
    if "challenge" in rules.sources:
        yield _("A challenger names the place.")
    if "draw" in rules.sources:
        yield _("In a game from the draw, the dice pick an attacker, who may name the place.")
    if places.claim == "win":
        yield _("The winner has the place. A drawn game changes nothing.")
    else:
        yield ngettext(
            "It takes %(count)d win at a place to take it. Anyone else’s win there undoes one.",
            "It takes %(count)d wins at a place to take it. Anyone else’s win there undoes one.",
            places.needs,
        ) % {"count": places.needs}


def teams(system: System) -> Chapter:
    names = team_names(system).values()
    sentences = [
        _("The teams are %(names)s.") % {"names": listed(map(named, names))},
        _("You never play against a teammate, and your team wins or loses as one."),
    ]
    if "draw" in system.sources:
        sentences.append(
            _("If the teams are uneven, two may play against one, and share one force limit.")
        )
    if system.standings.ladder:
        sentences.append(_("A team stands at the average of its players’ rungs."))
    if system.orders:
        sentences += [
            _("Your teammates’ zones serve you as your own, and you see each other’s orders."),
            _("Teammates in one zone are one side. Your points are added together."),
        ]
    if any(counter.spend for counter in system.counters.values()):
        sentences.append(_("Your team has a purse of its own, from which any of you may spend."))
    sentences.append(_("Only your team can read the notes on the Team tab."))
    return Chapter(_("Teams"), "users", sentences)


def _kind(kind: KindRules) -> Iterator[str]:
    yield _("worth %(value)s") % {"value": amount(kind.value)}
    if kind.yields:
        yield _("each round: %(gains)s") % {"gains": amounts(kind.yields)}
    if kind.boon:
        yield named(kind.boon)


def _building(building: BuildingRules, currency: str) -> Iterator[str]:
    yield _("costs %(price)s") % {"price": _price(building.price, currency)}
    yield from building_gives(building)


def building_gives(building: BuildingRules) -> Iterator[str]:
    if building.value:
        yield _("worth %(value)s") % {"value": amount(building.value)}
    if building.yields:
        yield _("each round: %(gains)s") % {"gains": amounts(building.yields)}
    if building.defence:
        yield _("a rival pays %(count)d more for the place") % {"count": building.defence}


def _price(price: int, currency: str) -> str:
    return _("%(price)d in %(counter)s") % {"price": price, "counter": named(currency)}
