"""What the name of a kind of place, or of a building, suggests that it looks like."""

import re
import unicodedata
from functools import lru_cache

# Kinds are the arbiter's own words, in any of our languages. The first line that fits wins.
_GROUNDS = {
    "capital": "capital capitale citadel citadelle palace palais 首都 王都 宮",
    "fort": "fort fortress forteresse castle chateau keep tower tour bunker bastion stronghold "
    "outpost 砦 城 要塞 塔",
    "ruins": "ruin ruine temple shrine sanctuaire tomb tombeau 遺跡 廃墟 神殿",
    "mine": "mine quarry carriere 鉱 採石",
    "works": "foundry fonderie factory usine forge refinery raffinerie industry industrie "
    "manufactorum workshop atelier 工場 工房 鋳造",
    "town": "town ville city cities cite village hamlet hameau bourg settlement hive market marche "
    "port 町 街 村 都市 港",
    "forest": "forest foret wood woodland bois jungle grove 森 林",
    "mountains": "mountain montagne mont peak pic crag volcano volcan 山",
    "hills": "hill colline highland upland ridge down 丘 高地",
    "marsh": "marsh marais marecage swamp bog fen mire wetland 沼 湿",
    "water": "lake lac river riviere fleuve sea mer water eau coast cote 湖 川 海",
    "desert": "desert dune sand sable waste wasteland badland 砂 荒",
    "plains": "plain plaine field champ grass grassland prairie meadow steppe farm farmland ferme "
    "平 草 畑 農",
}


@lru_cache(maxsize=1024)
def ground_of(kind: str) -> str:
    """Empty if the name suggests nothing."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", kind)).casefold()
    words = {
        stem
        for word in re.findall("[a-z]+", plain)
        for stem in (word, word.removesuffix("s"), word.removesuffix("es"))
    }
    for ground, signs in _GROUNDS.items():
        if any(sign in words if sign.isascii() else sign in plain for sign in signs.split()):
            return ground
    return ""
