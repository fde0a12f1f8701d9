"""The way back from an edit, as JSON that holds only what the edit changed."""

from typing import Any

from campaign.maps.chart import Chart

Step = dict[str, Any]


def step_back(before: Chart, after: Chart) -> Step:
    changed = {name for name, value in before if value != getattr(after, name)}
    step = {name: getattr(before, name) for name in changed}  # a dump leaves some defaults out
    step |= before.model_dump(mode="json", include=changed - {"zones"})
    if "zones" in changed:
        same = set(after.zones)
        step["zones"] = [zone.key if zone in same else zone.model_dump() for zone in before.zones]
    return step


def take(chart: Chart, step: Step) -> Chart:
    zones = {zone.key: zone for zone in chart.zones}
    earlier = [zones[z] if isinstance(z, str) else z for z in step.get("zones", zones)]
    return Chart.model_validate({**dict(chart), **step, "zones": earlier})
