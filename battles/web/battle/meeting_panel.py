"""The meeting's part of the battle page's context."""

from typing import Any

from battles.meetings.sight import see
from battles.visibility.access import Visit
from battles.web.battle.meeting_forms import ProposalForm, RemarkForm


def panel(visit: Visit) -> dict[str, Any]:
    meeting = see(visit)
    if meeting is None:
        return {}
    return {
        "meeting": meeting,
        "proposal_form": ProposalForm(initial={"venue": meeting.venue}),
        "remark_form": RemarkForm(),
    }
