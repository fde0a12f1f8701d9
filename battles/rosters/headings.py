"""The words that sheets use for their columns and totals, in English, French and Japanese."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

LONGEST_HEADING = 60


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def fold(text: str) -> str:
    """Drops case, accents, width, spaces and punctuation."""
    return _fold(text.strip()[:LONGEST_HEADING])


def words_in(words: str) -> frozenset[str]:
    return frozenset(fold(word) for word in words.split(","))


_PRICE = words_in(
    "points, point, pts, pt, cost, price, value, points cost, point cost, points value, "
    "point value, coût, prix, valeur, coût en points, valeur en points, "
    "ポイント, ポイント数, 点数, 点, コスト, 価格"
)
_EACH = words_in(
    "each, ea, unit, per model, model, per figure, per miniature, per mini, unitaire, unitaires, "
    "par figurine, figurine, fig, par fig, par modèle, chacun, 1体, 1体あたり, 1体あたりの, "
    "1体の, 単体"
)
_LINE = words_in("total, line, line total, per line, totaux, de la ligne, 合計, 小計, 総")


def _priced(qualifiers: frozenset[str]) -> frozenset[str]:
    return frozenset(a + b for p in _PRICE for q in qualifiers for a, b in ((p, q), (q, p)))


_SPELLINGS = {
    "quantity": words_in(
        "quantity, qty, count, number, amount, number of models, model count, "
        "quantité, qté, nombre, nb, nbre, effectif, 数量, 数, 個数, 人数, 体数, モデル数"
    ),
    "name": words_in(
        "name, model name, unit name, fighter name, nom, nom de la figurine, "
        "名前, 名称, 氏名, モデル名, ユニット名"
    ),
    # Beside a Name column these give the type; without one, the name.
    "model": words_in(
        "model, unit, miniature, figure, fighter, troop, figurine, modèle, unité, combattant, "
        "troupe, désignation, モデル, ユニット, ミニチュア"
    ),
    "type": words_in(
        "type, model type, troop type, unit type, class, classe, type de troupe, "
        "タイプ, 種類, 種別, 兵種"
    ),
    "points": _PRICE,
    "each": _priced(_EACH) | words_in("each, per model, ppm, pu, 単価"),
    "line": _priced(_LINE) | words_in("total, line total, subtotal, sous-total, 合計, 小計, 計"),
    "calibre": words_in("calibre, caliber, cal, キャリバー, カリバー, 練度"),
    "rules": words_in(
        "special rules, special rule, rules, special, abilities, skills, règles spéciales, "
        "règle spéciale, règles, capacités, compétences, 特殊ルール, 特別ルール, ルール, 特殊能力"
    ),
    "commander": words_in(
        "commander, leader, commandant, chef, 指揮官, コマンダー, リーダー, 隊長"
    ),
    "extra": words_in("extra, not a model, supplément, 追加, 追加コスト"),
    "list": words_in("list name, nom de la liste, リスト名"),
    "assault": words_in("assault, as, assaut, 白兵, 突撃, 格闘, アサルト"),
    "shooting": words_in("shooting, sh, tir, 射撃"),
    "strength": words_in("strength, st, str, force, 筋力, 力, 攻撃力"),
    "toughness": words_in("toughness, t, endurance, résistance, 耐久, 耐久力, 頑健"),
    "wounds": words_in("wounds, w, blessures, points de vie, 負傷, 傷, 体力, 生命力"),
    "command": words_in("command, cd, cmd, commandement, 指揮, 指揮力, 統率"),
    "size": words_in("size, sz, taille, サイズ, 大きさ"),
    "move": words_in("move, mv, movement, mouvement, mvt, déplacement, 移動, 移動力"),
}
_COLUMNS = {word: column for column, words in _SPELLINGS.items() for word in words}
_PLURALS = words_in("models, units, miniatures, figures, figurines")

# These head the price only where no other column does: a sheet may also count a model's loot.
_COINS = words_in("credits, creds, crédits, gold, gold crowns, gc, crowns, couronnes, ducats")

NAMING = frozenset({"name", "model", "type"})
PRICING = frozenset({"points", "each", "line"})
TOTALS = _priced(words_in("total, 合計, 総")) | words_in(
    "total, totals, grand total, sum, list total, army total, total général, totaux, somme, "
    "total des points, total army points, army points, total credits, total gold, total ducats, "
    "gang rating, total spent, 合計, 総計, 計"
)
# Other sums that people keep under a list. They are neither models nor its total.
SUMS = words_in(
    "subtotal, limit, points limit, budget, remaining, points left, total models, sous-total, "
    "limite, reste, points restants, 小計, 上限, 残り"
)
YES = words_in("yes, y, x, true, 1, oui, o, vrai, はい") | {"○", "◯", "〇", "●", "✓", "✔", "*"}
NO = words_in("no, n, false, 0, non, faux, いいえ") | {"", "-", "–", "—", "×"}


def column_of(heading: str) -> str | None:
    """The column that a heading names. A note in brackets, as in "Move (in)", may be ignored."""
    bare = re.split(r"[(\[（]", heading, maxsplit=1)[0]
    return _COLUMNS.get(fold(heading)) or _COLUMNS.get(fold(bare))


def columns_of(headings: Sequence[str]) -> list[str | None]:
    columns = [column_of(heading) for heading in headings]
    plural = "quantity" if NAMING & set(columns) else "model"
    coins = (place for place, heading in enumerate(headings) if fold(heading) in _COINS)
    if not {"points", "each"} & set(columns) and (place := next(coins, None)) is not None:
        columns[place] = "points"
    return [
        plural if fold(heading) in _PLURALS else column
        for heading, column in zip(headings, columns, strict=True)
    ]
