"""Names for generated zones, and keys for any zone."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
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


def invent_names(coastal: Sequence[bool], random: Random) -> list[str]:
    """No first word is used twice, so players can call a zone by that word alone."""
    endings = {True: _shuffled(_COAST, random), False: _shuffled(_INLAND, random)}
    names = []
    for first, by_sea in zip(random.sample(_FIRST.split(), len(coastal)), coastal, strict=True):
        last = next(endings[by_sea])
        names.append(f"{last} {first}" if last in ("Cape", "Port") else f"{first} {last}")
    return [name.removesuffix("'s") for name in names]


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
