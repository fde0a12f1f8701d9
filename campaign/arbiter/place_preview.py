"""What going back would do to places. All of it comes from the log, which everyone may see."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from campaign.reports.place_cards import PlaceCard, PlaceCards
from campaign.reports.place_words import purchase_words
from rulesets.systems.purchases import Bought
from supplyline.phrases import listed

Row = tuple[str, str, str]  # what, how it is now, and how it would be


def place_changes(now: PlaceCards, then: PlaceCards) -> Iterator[tuple[str, list[Row]]]:
    """Under their titles. Some may be empty."""
    both = list(zip(now, then, strict=True))
    aspects: dict[str, Callable[[PlaceCard], str]] = {
        _("Places"): lambda card: card.owner.name if card.owner else _("Free"),
        _("Influence"): lambda card: f"{card.claimant.name} {card.steps}" if card.claimant else "–",
        _("Buildings"): lambda card: card.building or "–",
    }
    for title, told in aspects.items():
        yield title, [(a.name, told(a), told(b)) for a, b in both if told(a) != told(b)]
    yield _("Purchases"), list(_refunds(now, then))
    yield _("At stake"), list(_stranded(now, then))


def _refunds(now: PlaceCards, then: PlaceCards) -> Iterator[Row]:
    for cause in then.realm.lapsed - now.realm.lapsed:
        bought = then.state.book.ledger[cause].cause
        assert isinstance(bought, Bought)
        what = purchase_words(now.name(bought.sale.place), bought.sale.building)
        yield what, now.seats[bought.player].name, _("Refunded")


def _stranded(now: PlaceCards, then: PlaceCards) -> Iterator[Row]:
    """The games still to be played whose stake would go to someone who is not in them."""
    for game in now.state.book.open_games():
        if game.stake and game.key in then.state.book.games:
            owner = then.realm.owners.get(game.stake.place)
            if owner not in (None, *game.stake.holders.values()):
                sides = listed(now.seats[side].name for side in game.sides)
                yield now.name(game.stake.place), sides, _("It can no longer be won in that game")
