import html
import re

import pytest
from django.urls import reverse

from battles.forces import Fielded, Force

EXAMPLE = {
    "size": 6,
    "rules": ["bulk", "longreach", "sweepattack", "shunt"],
    "e1-size": 2,
    "e2-size": 5,
    "e3-size": 3,
}


def kill(client, page, nth):
    link = re.findall(r'href="(\?[^"]*-dies)#sweep" aria-d', page)[nth]
    return client.get(reverse("melee") + html.unescape(link)).text


def test_anyone_can_step_through_a_sweep(client):
    page = client.get(reverse("melee"), EXAMPLE).text
    assert page.count("must be smaller, and enemy 2 (Size 5) is not") == 2
    assert "unused in Urban War" in page
    assert "<strong>Enemy 2" not in page
    page = kill(client, kill(client, page, 0), 0)
    assert "It killed enemy 2 (Size 5)." in page
    assert "its last target was not smaller" in page
    assert "<strong>Enemy 3" not in page


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"size": ""}, "Type its Size."),
        ({"e1-size": "big"}, "Enter a whole number."),
        ({"e1-behind": "5"}, "Choose an enemy that touches the large model."),
        ({"e1-behind": "3", "e3-behind": "1"}, "Choose an enemy that touches the large model."),
        ({"blow": "2-dies"}, "the sweep starts again"),
        ({"gun": "on"}, "A gun will not do."),
        ({"e2-behind": "1", "e2-unit": "on"}, "only in Metropolis"),
        ({"e2-behind": "1", "e2-unit": "on", "metropolis": "on"}, "may also attack enemy 2"),
    ],
)
def test_the_aid_says_why(client, change, words):
    assert words in client.get(reverse("melee"), EXAMPLE | change).text


def test_models_come_from_lists_only_once_those_are_open(table):
    t = table()
    models = {
        "p1": Fielded(key="1", name="Hulk", points=9, profile={"size": 6}, rules=["Bulk"]),
        "p2": Fielded(key="1", name="<Imp>", points=9, profile={"size": 2}),
    }
    for key, model in models.items():
        force = Force(models=[model]).model_dump(mode="json")
        t.battle.sides.filter(key=key).update(detachment=force)
    path, query = reverse("melee_aid", args=[t.id]), {"model": "p1.d.1", "e1-model": "p2.d.1"}
    red = t.client("p1")
    page = red.get(path, query).text
    assert "Hulk" in page and "Imp" not in page and "What it may do" not in page
    assert t.client("stranger").get(path).status_code == 404

    t.battle.sides.update(is_locked=True)
    assert "attacked as normal by &lt;Imp&gt; (enemy 1, Size 2)" in red.get(path, query).text
    assert "must be smaller" in red.get(path, query | {"e1-size": 5}).text
    assert "already in the melee" in red.get(path, query | {"e2-model": "p2.d.1"}).text
    assert "own side" in red.get(path, query | {"e1-model": "p1.d.1"}).text
