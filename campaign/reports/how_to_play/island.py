"""Orders, supply and wounds."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign, Turn
from campaign.reports.how_to_play.chapter import Chapter, RuleTable
from campaign.reports.option_words import signed
from rulesets.island.state import Options
from rulesets.systems.system import System


def orders(campaign: Campaign, system: System, turn: Turn | None) -> Chapter:
    rows = [
        (
            _("Scout"),
            _("Attack or claim a zone that borders one of yours. Your detachment goes there."),
        ),
        (
            _("Fortify"),
            _("Build defences in a zone of yours. Its owner gets cover in battles there."),
        ),
        (_("Fall back"), _("Move to any other zone of yours, however far.")),
        (_("Hold"), _("Stay where you are. This is what you do if you give no order.")),
    ]
    sentences = list(_orders(campaign, system.options(1), turn))
    return Chapter(_("Your order"), "scout", sentences, [RuleTable("", rows)])


def _orders(campaign: Campaign, options: Options, turn: Turn | None) -> Iterator[str]:
    yield _(
        "You start with one zone, your headquarters (HQ), and one army, your detachment. "
        "Each turn you give it one order."
    )
    is_open = turn.open_orders if turn else options.open_orders
    if is_open:
        yield _("Players order one after another, and see the earlier orders.")
    else:
        yield _("Orders are secret, and are all carried out together.")
    if is_open != options.open_orders:
        yield (
            _("Orders will be secret from next turn.")
            if is_open
            else _("Orders will be open from next turn.")
        )
    if options.owner_defends:
        yield _("An owner always defends their zone: if need be, with a copy of their garrison.")
    else:
        yield _("Alone in a zone, you take it, even from an enemy who is elsewhere.")
    yield _("Where enemies meet, they fight a battle. The winner has the zone, and others retreat.")
    if options.garrison:
        guard = _("A garrison of up to %(count)d points always defends your HQ.")
        yield guard % {"count": options.garrison}
    if hours := campaign.retreat_hours:
        yield ngettext(
            "You have at most %(count)d hour to choose where to retreat.",
            "You have at most %(count)d hours to choose where to retreat.",
            hours,
        ) % {"count": hours}
    if campaign.cover_after:
        cover = _("If you miss %(count)d turns in a row, a bot gives your orders until you return.")
        yield cover % {"count": campaign.cover_after}
    yield _("If you lose every zone, you are out.")


def supply(campaign: Campaign, system: System) -> Chapter:
    sentences = [
        _("You are in supply while a chain of your zones links your detachment to your HQ."),
        _("In supply, your losses are replaced, wounds heal, and you may rebuild your list."),
        _("Cut off, your list is frozen, and each casualty rolls for an injury."),
    ]
    tables = []
    if not system.tables_for("cut_off"):
        dead, arm, leg = system.options(1).injury_table
        injuries = [
            (_("%(roll)d or less") % {"roll": dead}, _("Dead")),
            (_span(dead + 1, arm), _("Arm wound: −1 to all rolls to hit")),
            (_span(arm + 1, leg), _("Leg wound: −1 Move")),
            (_("%(roll)d or more") % {"roll": leg + 1}, _("Unharmed")),
        ]
        rolled = _("A casualty that is cut off rolls a D10 and adds its modifiers.")
        tables.append(RuleTable(_("Injury table"), injuries, rolled))
    if modifiers := [(c["name"], signed(c["modifier"])) for c in campaign.circumstances]:
        tables.append(RuleTable(_("Injury circumstances"), modifiers))
    return Chapter(_("Supply"), "supply", sentences, tables)


def _span(low: int, high: int) -> str:
    return str(low) if low == high else _("%(low)d to %(high)d") % {"low": low, "high": high}
