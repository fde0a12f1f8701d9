"""Names for generated zones, and keys for any zone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

CENTRE = "Grey Cells"
ANY_CENTRE = "The Citadel"  # in a campaign of any game but Urban War

_FIRST = """
    Adder Alder Amber Anvil Ash Aspen Basalt Beacon Birch Bitter Black Bleak Bone Boar Bram Brass
    Briar Broken Cairn Cedar Chalk Cinder Clay Cloud Cobalt Cold Comet Copper Crane Crow Dagger Dawn
    Deep Drake Drift Dusk Dust Eagle Echo Elder Ember Exile Falcon Far Fern Fire Flint Fog Forge Fox
    Frost Gale Garnet Ghost Giant Glass Gloom Gold Gorse Green Grim Hare Hawk Haze Hazel Heron High
    Holly Horn Hound Hush Ink Iron Ivory Ivy Jackal Jade Jasper Kiln King's Kite Lance Larch Lark
    Last Lead Lime Lone Long Lost Low Lynx Marble Mica Mist Monk's Moon Moss Moth Nettle Night Oak
    Ochre Old Onyx Opal Otter Owl Pale Pike Pine Pitch Pyre Quartz Quiet Rain Ram Raven Red Reed
    Relic Rime Rook Rowan Rune Rust Sable Sage Salt Scar Sedge Shale Shard Signal Silver Slate Sleet
    Smoke Sorrow Spark Spear Stag Star Steel Still Stone Storm Sun Swift Talon Tar Thorn Tin Torch
    Umber Viper Wasp Watch White Widow Wild Willow Wind Witch Wolf Wren Yarrow Yew Zinc
"""
_ISLAND = "holm mark rock strand wick"
_COAST = "Bay Bluff Cape Cliffs Cove Dunes Haven Head Ness Point Port Quay Reach Sands Shore Sound"
_INLAND = """
    Cross Dale Downs Falls Fell Fen Ford Gap Gate Gorge Heath Hill Mesa Mine Moor Pass Peak Ridge
    Rise Tor Vale Wells Wood
"""
_LAND = "land march shire"
_TILES = {  # by ground
    "capital": "burg hall hold seat",
    "fort": "gard hold keep wall",
    "town": "bury by ham ton",
    "forest": "holt shaw wood",
    "mountains": "crag horn peak",
    "hills": "down fell hill tor",
    "marsh": "carr fen mire",
    "water": "mere pool tarn",
    "desert": "dune sand waste",
    "": "acre dale ford lea mead vale",
}


def invent_names(coastal: Sequence[bool], random: Random) -> list[str]:
    """No first word is used twice, so players can call a zone by that word alone."""
    endings = {True: _shuffled(_COAST, random), False: _shuffled(_INLAND, random)}
    names = []
    for first, by_sea in zip(random.sample(_FIRST.split(), len(coastal)), coastal, strict=True):
        last = next(endings[by_sea])
        names.append(f"{last} {first}" if last in ("Cape", "Port") else f"{first} {last}")
    return [name.removesuffix("'s") for name in names]


def tile_names(grounds: Sequence[str], random: Random) -> list[str]:
    """One short word each, to fit a hex on a phone. A very large grid numbers its repeats."""
    firsts = sorted(_FIRST.replace("'s", "").split(), key=lambda w: (len(w) > 4, random.random()))
    seen: Counter[str] = Counter()
    names = []
    for first, ground in zip(cycle(firsts), grounds):
        endings = _TILES.get(ground, _TILES[""]).split()
        name = first + random.choice([e for e in endings if e[0] != first[-1]])
        seen[name] += 1
        names.append(f"{name} {seen[name]}" if seen[name] > 1 else name)
    return names


def land_name(random: Random) -> str:
    return random.choice(_FIRST.split()).removesuffix("'s") + random.choice(_LAND.split())


def island_name(zones: Sequence[str]) -> str:
    """After its zones, so that naming it draws nothing from the island's own dice."""
    random = Random("|".join(zones))
    return random.choice(_FIRST.split()).removesuffix("'s") + random.choice(_ISLAND.split())


def keys_for(names: Sequence[str]) -> list[str]:
    """A unique key for each name: its plain letters, or its place in the list if it has none."""
    keys: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        plain = re.sub(r"['\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).lower())
        key = re.sub(r"[^a-z0-9]+", "-", plain)[:28].strip("-") or f"zone-{number}"
        stem, copy = key, 1
        while key in keys:
            copy += 1
            key = f"{stem}-{copy}"
        keys[key] = None
    return list(keys)


def _shuffled(words: str, random: Random) -> Iterator[str]:
    deck = words.split()
    while True:
        yield from random.sample(deck, len(deck))
