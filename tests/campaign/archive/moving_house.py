"""Run inside a whole site: moves a campaign twice and goes back, while its worker plays on."""

from pathlib import Path

import django


def main():
    from campaign.arbiter import rollback
    from campaign.turns import deadlines
    from supplyline.mail.models import UNSENT, Letter
    from tests.campaign.archive.midgame import before_the_import, exported, imported, opened
    from tests.campaign.steps import now
    from tools.drill.processes import wait_for

    def play(club, number):
        deadlines.resolve_now(**now(club))
        wait_for(f"turn {number}", lambda: club.turn.number == number)

    file = exported(imported(Path(__file__).with_name("version-1.supplyline.zip").read_bytes()))
    club = imported(file)
    assert before_the_import(opened(exported(club))) == before_the_import(opened(file))
    first = club.campaign.turns.get(number=1, is_live=True)
    deadlines.resume(campaign_id=club.id, by=club.arbiter)
    rollback.roll_back(to_turn_id=first.pk, reason="Again.", **now(club))
    play(club, 2)
    replayed = club.campaign.turns.get(number=1, is_live=True)
    assert replayed != first
    assert replayed.opening["layout"]["owners"] == first.opening["layout"]["owners"]
    wait_for("the letters", lambda: not Letter.objects.filter(UNSENT).exists())
    assert imported(exported(club)).turn.number == 2


if __name__ == "__main__":
    django.setup()
    main()
