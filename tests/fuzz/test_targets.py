from itertools import islice
from random import Random

import pytest

from tests.fuzz.mutation import mutate
from tests.fuzz.targets import target_of
from tests.fuzz.trial import Trial


@pytest.mark.parametrize("name", ["roster", "map", "mail", "system", "table"])
def test_a_reader_takes_its_seeds_and_survives_changes_to_them(name):
    target, rng = target_of(name), Random(1)
    for seed in target.seeds():
        assert target.check(seed)
        for _ in range(3):
            target.check(mutate(seed, rng))


@pytest.mark.django_db
def test_the_campaign_file_survives_changes(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    target, rng = target_of("campaign"), Random(1)
    [seed] = islice(target.seeds(), 1)  # the others take seconds to play
    assert target.check(seed)
    assert not all(target.check(mutate(seed, rng)) for _ in range(3))


def test_a_crash_and_an_endless_loop_are_each_kept_once(tmp_path):
    class Faulty:
        def check(self, data):
            while data == b"loop":
                pass
            return int(data) > 0

    trial = Trial(Faulty(), tmp_path, cpu_seconds=0.2)
    for data in (b"1", b"0", b"crash", b"crash again", b"loop"):
        trial.run(data)
    assert str(trial) == "5 inputs: 1 read, 1 refused, 3 faults"
    kept = {file.read_bytes() for file in tmp_path.iterdir() if not file.suffix}
    assert kept == {b"crash", b"loop"}
