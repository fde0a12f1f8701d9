import pytest

from tools.drill import checks
from tools.drill.checks import Arrival, Move

ORDER = Move("Campaign 1", 1, "red", "scout", "ford")
LETTER = Arrival("<1@club>", "red@example.org")


@pytest.mark.parametrize(
    ("accepted", "carried_out", "complaint"),
    [
        ([ORDER], set(), "not carried out"),
        ([ORDER], {ORDER._replace(zone="hill")}, "not carried out"),
        ([ORDER, ORDER], {ORDER}, "asked for again"),
    ],
)
def test_a_lost_order_is_found(accepted, carried_out, complaint):
    [found] = checks.orders_used(accepted, carried_out)
    assert complaint in found


@pytest.mark.parametrize(
    ("scored", "complaint"),
    [([1, 2, 2], "turn 2 was resolved 2"), ([2], "turn 1 was resolved 0"), ([1, 2, 3], "turn 3")],
)
def test_a_doubled_or_skipped_turn_is_found(scored, complaint):
    [found] = checks.resolved_once({"Campaign 1": scored}, turns=2)
    assert complaint in found


def test_another_ending_is_found():
    calm = {"A": {"log": [1], "status": "over"}, "B": {"log": []}}
    assert list(checks.same_endings(calm, {"A": {"log": [2], "status": "over"}})) == [
        "A differs from its undisturbed run in: log.",
        "B differs from its undisturbed run in: log.",
    ]


@pytest.mark.parametrize(
    ("arrivals", "kills", "complaint"),
    [
        ([], 0, "Never arrived"),
        ([LETTER] * 2, 0, "Arrived 2 times"),
        ([LETTER] * 3, 1, "Arrived 3 times"),
        ([LETTER, LETTER._replace(message_id="<2@club>")], 1, "a Message-ID that no letter"),
    ],
)
def test_lost_or_repeated_mail_is_found(arrivals, kills, complaint):
    [found] = checks.mail_arrived({LETTER}, set(), arrivals, [LETTER.message_id] * kills)
    assert complaint in found


def test_what_is_allowed_passes():
    withdrawn = Arrival("<2@club>", "blue@example.org")
    assert not [
        *checks.orders_used([ORDER], {ORDER, ORDER._replace(player="bot")}),
        *checks.resolved_once({"A": [1, 2]}, turns=2),
        *checks.same_endings({"A": {"log": [1]}}, {"A": {"log": [1]}}),
        *checks.mail_arrived({LETTER, withdrawn}, {withdrawn}, [LETTER] * 2, [LETTER.message_id]),
    ]
