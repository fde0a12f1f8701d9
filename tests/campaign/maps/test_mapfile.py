import json

import pytest
from pydantic import ValidationError

from campaign.maps.chart import Chart
from campaign.maps.errors import MapError
from campaign.maps.mapfile import read_map, write_map
from tests.campaign.club import small_chart


def changed(**parts):
    document = json.loads(write_map(small_chart()))
    document["map"] |= parts
    return document


def read(document):
    return read_map(json.dumps(document).encode()).chart


def test_a_whole_number_may_have_a_point():
    assert read(changed() | {"version": 1.0}) == small_chart()


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"name": "Two\nlines"}, "name: there is a control character"),
        ({"zones": [dict(small_chart().zones[0], name="A\tB")]}, "zones, 1: its name"),
        ({"coast": "M1 1" * 400_001}, "too many pieces"),
        ({"warnings": [{"kind": "flat", "items": [], "total": 2**60}]}, "warnings, 1, total"),
        ({"warnings": [{"kind": "flat", "items": [], "total": 0}] * 21}, "at most 20"),
    ],
)
def test_what_a_campaign_could_not_carry_is_refused(parts, cause):
    with pytest.raises(MapError, match=cause):
        read(changed(**parts))


@pytest.mark.parametrize("part", ["zones", "borders", "starts", "warnings", "cuts"])
def test_checking_stops_at_the_first_faulty_item(part):
    with pytest.raises(ValidationError) as invalid:
        Chart.model_validate(changed(**{part: [0] * 10})["map"])
    assert invalid.value.error_count() == 1
