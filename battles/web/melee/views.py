"""The aid, with a battle's lists or with none."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.visibility.access import Visit, for_watchers
from battles.web.melee.advice import Names, advise, ending, name_of
from battles.web.melee.forms import MeleeForm, models_seen
from rulesets.urban_war.melee import SIZE_GAP, Blow, Melee
from rulesets.urban_war.special_rules import Rule


@require_safe
def open_aid(request: HttpRequest) -> HttpResponse:
    return _page(request, MeleeForm(request.GET, {}, is_metropolis=False))


@never_cache
@require_safe
@for_watchers
def battle_aid(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.setting.is_urban_war:
        raise Http404
    sight = visit.sight()
    models = models_seen(visit, sight, chosen=list(request.GET.values()))
    form = MeleeForm(request.GET, models, is_metropolis=visit.battle.is_metropolis)
    return _page(request, form, sight=sight)


def _page(request: HttpRequest, form: MeleeForm, **context: Any) -> HttpResponse:
    if melee := form.melee():
        listed = {row.key: row.listed.name for row in form.filled if row.listed}
        names = {enemy.key: name_of(enemy, listed.get(enemy.key)) for enemy in melee.enemies}
        context |= {
            "melee": melee,
            "largest_smaller": melee.size - SIZE_GAP,
            "advice": advise(melee, names),
            "sweep": None if melee.bar_to(Rule.SWEEP_ATTACK) else _sweep(request, melee, names),
        }
    return render(request, "battles/melee/aid.html", {"form": form, **context})


def _sweep(request: HttpRequest, melee: Melee, names: Names) -> dict[str, Any]:
    """Each step is a link that adds a blow, such as "2-dies", to the address."""
    steps = request.GET.getlist("blow")
    blows = [Blow(step.partition("-")[0], step.endswith("-dies")) for step in steps]
    try:
        sweep, is_restarted = melee.sweep(blows), False
    except ValueError:
        steps, blows, sweep, is_restarted = [], [], melee.sweep(), True
    return {
        "is_restarted": is_restarted,
        "blows": [(names[blow.target], blow.kills) for blow in blows],
        "end": sweep.end and ending(sweep.end),
        "undo": steps[:-1],
        "targets": [
            {
                "name": names[enemy.key],
                "is_last": not melee.is_smaller(enemy),
                "dies": [*steps, f"{enemy.key}-dies"],
                "survives": [*steps, f"{enemy.key}-survives"],
            }
            for enemy in sweep.targets
        ],
    }
