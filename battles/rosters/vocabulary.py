"""The words that show what a line of a list is, where its layout and its sums do not."""

import re

from battles.rosters.headings import LONGEST_HEADING, SUMS, TOTALS, column_of, fold, words_in

# Headings over units. A historical list may have a unit of the same name.
_SECTIONS = words_in(
    "hq, troops, elites, fast attack, heavy support, flyers, lords of war, dedicated transports, "
    "transports, fortifications, character, characters, epic hero, epic heroes, battleline, "
    "other, other datasheets, allies, allied units, attached units, infantry, cavalry, mounted, "
    "vehicles, monsters, beasts, artillery, behemoths, war machines, lords, heroes, henchmen, "
    "hired swords, leaders, champions, gangers, juves, specialists, mercenaries, support, command, "
    "core, special, rare, core units, special units, rare units, units, auxiliary units, "
    "general's regiment, regiments of renown, faction terrain, terrain, personnages, héros, "
    "seigneurs, troupes, élites, soutien, véhicules, infanterie, cavalerie, hommes de main, "
    "unités de base, unités spéciales, unités rares, unités attachées, ヒーロー, 歩兵, 車両"
)
# Before a colon, these begin a remark on the unit above.
_REMARKS = words_in(
    "enhancement, enhancements, optimisation, attached as, attachée en tant que, attached to, "
    "leading, led by, supporting, supported by, selections, categories, rules, abilities, "
    "profiles, unit, weapon, weapons, ranged weapons, melee weapons, wargear, equipment, "
    "équipement, upgrades, skills, special rules, spells, traits, mount, notes, warlord"
)
# Before a number, these say that it is no price.
_TALLIES = words_in(
    "drops, wounds, regiment, group, combat group, groupe, attached unit, auxiliaries, "
    "number of units, reinforced units, app, data, data version, version, command points, cp, "
    "power level, stash, treasury, reputation, wealth, glory, battle size, game type, game size, "
    "models, model count, activations"
)
_GAME_SIZES = words_in(
    "combat patrol, incursion, strike force, onslaught, patrouille, force de frappe, offensive"
)
SETTINGS = words_in("configuration, game options, reference, stratagems")
LEADERS = ("warlord", "seigneurdeguerre", "general", "lieutenant")  # the surest sign first

_FOOTER = re.compile(
    r"(?:created|exported|generated|built|made|exporté|créée?|erstellt|creado) "
    r"(?:with|by|from|avec|mit|con) |open in infinity army|\[?https?://",
    re.I,
)
_TOTAL = re.compile(r"^(?:sub|sous)?-? ?total\b|\b(?:sub)?total$", re.I)
_WHOLE_LIST = re.compile(r"\b(?:army|list|roster|warband|gang|armée|liste|bande)\b|リスト", re.I)
_GEAR = re.compile(
    r"\b(?:weapon|wargear|equipment|upgrade|option|enchantment|item|relic|trait|power|spell|"
    r"sponson|turret|pistol|bolter|gun|cannon|rifle|launcher|sword|chainsword|shield|banner)s?$",
    re.I,
)
_RANK = re.compile(r"\b(?:sergeant|sergent|superior|exarch|nob|leader)$", re.I)
_OFFICER = re.compile(r"\b(?:captain|capitaine|champion|commander|boss|lord|chief|chef)$", re.I)
_MOUNT = re.compile(r"\b(?:mount|steed|(?:war)?horse|pony|ponies|monture|destrier|cheval)s?$", re.I)
_BEAST = re.compile(
    r"\b(?:wolf|wolves|boar|camel|spider|cold one|raptor|lizard|stag|elk|pegasus|griffon)s?$", re.I
)
_RIDER = re.compile(r"rider|knight|cavalry|cavali|chevalier|horsem[ae]n|lancer|mounted", re.I)
_ARMED = re.compile(r" (?:w/|with |on |avec |\(|\[)", re.I)


def bare(name: str) -> str:
    """“Biker”, from “Biker w/ pistol”."""
    return _ARMED.split(name, maxsplit=1)[0]


def stem(name: str) -> str:
    """The same for “Bikers” and “Biker w/ pistol”."""
    word = fold(bare(name))
    return re.sub("men$", "man", re.sub("ies$", "y", re.sub("ves$", "f", word))).rstrip("sz")


def is_section(name: str) -> bool:
    return fold(name) in _SECTIONS


def is_remark(text: str) -> bool:
    label, colon, _rest = text.partition(":")
    return bool(colon) and fold(label) in _REMARKS


def is_attachment(text: str) -> bool:
    """“Attached as: Leader”, which stands less far in than the lines below it."""
    return is_remark(text) and text.casefold().startswith("attach")


def is_total(name: str) -> bool:
    """Also a price with no name but “Points”, or with none at all."""
    plain = fold(name.partition("(")[0])
    return plain in TOTALS or column_of(name) == "points" or bool(re.match(r"[\d.,]* ?SWC$", name))


def is_tally(name: str) -> bool:
    """A subtotal, a limit, or a count of something else."""
    label = fold(re.sub(r":.*|[\d\W]+$", "", name[:LONGEST_HEADING]))
    return fold(name) in SUMS or label in _TALLIES or bool(_TOTAL.search(name))


def is_game_size(name: str) -> bool:
    return fold(name) in _GAME_SIZES


def is_footer(text: str) -> bool:
    return bool(_FOOTER.match(text))


def names_a_list(name: str) -> bool:
    return bool(_WHOLE_LIST.search(name))


def is_gear(name: str) -> bool:
    return bool(_GEAR.search(bare(name)))


def is_rank(name: str) -> bool:
    return bool(_RANK.search(bare(name)))


def is_officer(name: str) -> bool:
    return is_rank(name) or bool(_OFFICER.search(bare(name)))


def is_mount(name: str, *riders: str) -> bool:
    """A horse is always ridden; a wolf only by someone who is called a rider."""
    ridden = any(map(_RIDER.search, riders)) and _BEAST.search(bare(name))
    return bool(ridden or _MOUNT.search(bare(name)))


def is_rider(name: str) -> bool:
    return bool(_RIDER.search(name))
