"""What a header says: the field of an archetype that it names, and the unit that it gives."""

import re
from functools import lru_cache

from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import CORE_STATS
from spawnwright.model.text import slug
from spawnwright.storage.sheets.cells.columns import OWN, Columns
from spawnwright.storage.sheets.cells.sheet import Sheet, column_letters

STATS = "stats."
FLOORS = "floors"
"""The column that holds both ends of a range."""
ARCHETYPE = Columns((Archetype,), spread={"stats": tuple(CORE_STATS)})
FIELDS = ARCHETYPE.titles | {FLOORS: "Floor range"}


# Common headers in other languages. Each kind of table gives the English word its own meaning.
# "Nombre" is a count in French and a name in Spanish, so each kind lists it itself.
_GLOSSARY = {
    "name": "nom, nome, nazwa, имя, название, 名前, 名称, 名字, 이름",
    "description": "beschreibung, bemerkung, remarque, descripción, descrição, descrizione, opis, описание, "
    "説明, 備考, 描述, 备注, 설명",
    "hp": "leben, lebenspunkte, gesundheit, pv, points de vie, vie, vida, salud, vita, zdrowie, здоровье, хп, "
    "体力, 生命, 生命值, 血量, 체력",
    "speed": "geschwindigkeit, vitesse, velocidad, velocidade, velocità, prędkość, скорость, "
    "速度, 移動速度, 移动速度, 속도, 이동속도",
    "colour": "farbe, couleur, cor, colore, kolor, цвет, 色, 颜色, 색상",
    "weight": "gewicht, gewichtung, häufigkeit, poids, fréquence, peso, frecuencia, frequência, frequenza, waga, "
    "вес, частота, 重み, 出現率, 权重, 가중치",
    "floor": "ebene, etage, stockwerk, étage, piso, andar, piano, piętro, этаж, 階, 階層, 层, 楼层, 층",
    "floors": "ebenen, etagen, stockwerke, étages, pisos, andares, piani, piętra, этажи, 出現階, 出现楼层",
    "min floor": "ab ebene, étage min, piso mínimo, мин этаж, 最小階, 最小层, 최소층",
    "max floor": "bis ebene, étage max, piso máximo, макс этаж, 最大階, 最大层, 최대층",
    "wave": "welle, runde, vague, oleada, ronda, onda, ondata, fala, волна, ウェーブ, 波次, 波数, 웨이브",
    "enemy": "gegner, ennemi, monstre, enemigo, monstruo, inimigo, nemico, wróg, враг, монстр, "
    "敵, 敌人, 怪物, 적, 몬스터",
    "count": "anzahl, quantité, cantidad, quantidade, quantità, liczba, количество, кол-во, 数, 数量, 수량",
    "interval": "intervall, intervalle, intervalo, intervallo, odstęp, интервал, 間隔, 间隔, 간격",
    "reward": "belohnung, récompense, recompensa, ricompensa, nagroda, награда, 報酬, 奖励, 보상",
    "total": "summe, gesamt, totale, suma, razem, всего, итого, 合計, 合计, 总计, 합계",
    "tower": "turm, tourelle, torre, wieża, башня, タワー, 防御塔, 타워",
    "cost": "kosten, preis, coût, prix, coste, precio, custo, costo, koszt, цена, стоимость, コスト, 价格, 비용",
    "range": "reichweite, portée, alcance, gittata, zasięg, дальность, 射程, 사거리",
    "damage": "schaden, dégâts, daño, dano, danno, obrażenia, урон, ダメージ, 伤害, 피해",
    "cooldown": "abklingzeit, recharge, recarga, ricarica, перезарядка, クールダウン, 冷却, 쿨타임",
}


def words_for(word: str) -> list[str]:
    return _GLOSSARY[word].split(", ")


_ENGLISH = {slug(foreign): word for word in _GLOSSARY for foreign in words_for(word)}


def in_english(header: str) -> str:
    """The header itself, unless the glossary has the whole of it."""
    return _ENGLISH.get(slug(header), header)


_SYNONYMS = {
    "id": "key, identifier, archetype id, monster id, enemy id",
    "name": "display name, label, archetype, monster, enemy, creature, monster name, enemy name",
    "difficulty_level": "diff",
    "spawn_min_floor": "min, first floor, from floor, floor min, minimum floor, min depth, start floor",
    "spawn_max_floor": "max, last floor, to floor, floor max, maximum floor, max depth, end floor",
    "spawn_weight": "frequency",
    "spawn_shape": "distribution",
    "tags": "tag",
    "spawn_conditions.required_room_tag": "room, room tag, required room",
    "spawn_conditions.min_player_level": "player level",
    "colour": "color",
    "stats.hp": "health, hit points",
    "abilities.flies": "flying",
    "notes": "note, description, comment, comments",
}


# Weaker than the synonyms: these count only where the cells fit, and words such as "enemy" around them do not matter.
_VARIABLES = {
    "id": "code, slug, uid, internal name, code name, id name, row name, type id",
    "name": "title, nombre",
    "spawn_min_floor": "depth min, first depth, start depth, from depth, floor from, floor start, depth from, "
    "minimum depth, min dungeon level, min dlvl, lowest floor",
    "spawn_max_floor": "depth max, last depth, end depth, to depth, floor to, floor end, depth to, "
    "maximum depth, max dungeon level, max dlvl, deepest floor",
    FLOORS: "depths, depth range, floor range, floors",
    "spawn_weight": "chance, probability, prob, freq, odds",
    "max_per_run": "unique, uniq, once per run, one per run, only once",
    "tags": "keywords",
    "colour": "tint",
    "notes": "desc, remarks",
    "abilities.flies": "fly, can fly, flyer, flier",
    "stats.hp": "max hp, hp max, mhp, max health, health max, maximum health, max hit points, health points, "
    "starting health, start hp, life, max life, hit dice",
    "stats.speed": "spd, move speed, movement speed, walk speed, move spd, max speed, velocity",
    "stats.gold": "gold drop, drop gold, gold reward, reward gold, gold value, kill gold, kill reward, bounty, reward, "
    "coins, coin drop, money",
}
_TYPE_MARKS = {"m", "f", "i", "n", "b", "s"}
_LEADING = re.compile("^(?:is|enemy|monster|mob|unit|creature|npc|base|spawn)+")
FLOOR_WORDS = {"depth", "level", "levels", "lvl", "lv", "dlvl", "floor", "stage", "dungeonlevel", "spawnlevel"}
"""A column so named may be the floor, or may be a stat."""


def header_key(header: str) -> str:
    """The same for MaxHP, max_hp and Max HP."""
    return slug(header).replace("_", "")


def header_words(header: str) -> list[str]:
    return slug(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", in_english(header))).split("_")


WAVE_NOUNS = {"wave", "round", "night"}
LEVEL_NOUNS = {"level", "stage", "map", "world", "chapter", "mission", "difficulty", "mode"}
CREATURE_NOUNS = {"enemy", "monster", "mob", "creep", "creature", "foe", "zombie", "archetype"}
ENEMY_NOUNS = CREATURE_NOUNS | {"unit", "boss", "spawn", "group", "squad", "subwave", "composition"}
TOWER_NOUNS = {"tower", "turret"}
UPGRADE_NOUNS = {"upgrade", "level", "lvl", "tier", "rank"}
FACTOR_WORDS = {"multiplier", "mult", "mul", "factor", "scale", "modifier"}
STAT_GROUPS = {
    "stats", "basestats", "attributes", "attrs", "combat", "fighter", "properties", "props", "components",
    "spawn", "spawning", "spawninfo", "movement", "reward", "rewards",
}  # fmt: skip
"""The records of a JSON file whose numbers are those of the record around them."""
_VAGUE_NOUNS = {"list", "data", "config", "info", "def", "definition", "table", "set", "type", "id", "array", "name"}


def singular(word: str) -> str:
    return re.sub(r"(?<=ss)es$|(?<!s)s$", "", word.replace("enemies", "enemy").replace("ulties", "ulty"))


@lru_cache(maxsize=4096)
def plain_words(header: str) -> list[str]:
    """Without a remark or a unit."""
    return [word for word in header_words(_bare(header[:100]).strip()) if word not in _UNITS]


@lru_cache(maxsize=4096)
def noun_of(key: str) -> str:
    """What a key is about: wave for enemyWaveList and for wave_12."""
    words = [singular(word) for word in header_words(re.sub(r"\d+", " ", key[:100]))]
    if words[-2:] == ["sub", "wave"]:
        return "subwave"
    return next((word for word in reversed(words) if word not in _VAGUE_NOUNS), words[-1])


def _by_key(names: dict[str, str]) -> dict[str, str]:
    return {header_key(name): field for field, listed in names.items() for name in listed.split(",")}


_NAMES = {header_key(name): key for key, title in FIELDS.items() for name in (key, key.rpartition(".")[2], title)}
_OTHER_NAMES = _by_key(_SYNONYMS)
_ANY_NAMES = _by_key(_VARIABLES) | _OTHER_NAMES | _NAMES
# Alone these name a field, but SpawnMin is as likely to be a number of enemies.
_ONLY_ALONE = {"min", "max", "room", "size"}


def stat_field(header: str) -> str:
    """The key of the stat that a column would become."""
    if header.startswith(STATS) and header[len(STATS) :].strip():
        return header
    return STATS + (slug(re.sub(r"(?i)^stats\.", "", header))[:80] or "stat")


def own_field(header: str, *, exact: bool = False) -> str:
    """The key of the game's own that a column would become. A variable's name, such as spritePath, stays as it is."""
    key = header.removeprefix(OWN)
    is_variable = key.isidentifier() and re.search("[a-z][A-Z]", key)
    if not (exact or is_variable or header.startswith(OWN)):
        key = slug(key)
    return OWN + (key or "text")


def named_field(header: str) -> str | None:
    """The field that a header names outright, by its key or its title."""
    if header.startswith(OWN):
        return own_field(header)
    return stat_field(header) if header.casefold().startswith(STATS) else _NAMES.get(header_key(header))


_REMARK = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")
_SPAWN_FIELDS = ("spawn_weight", "spawn_min_floor", "spawn_max_floor", FLOORS)
_OF_SPAWNING = re.compile(
    r"spawn.*|rel(ative)?|rarity|chance|odds|prob.*|freq.*|percent|pct|floors?|depth|levels?|incl.*|optional|required"
    r"|default|base|int(eger)?|float|number|range|from|to|min|max|x|\d+"
)
FRAMES = {"frame", "frames", "tick", "ticks", "turn", "turns"}
PIXELS = {"px", "pixel", "pixels"}
MILLISECONDS = {"ms", "msec", "millis", "milliseconds"}
OUR_UNITS = {"s", "sec", "secs", "seconds", "tile", "tiles", "cells"}
_UNITS = FRAMES | PIXELS | MILLISECONDS | OUR_UNITS | {"in"}
_MASSES = {"kg", "kgs", "g", "lb", "lbs", "oz", "kilos", "grams", "pounds", "tons", "tonnes", "кг"}


def _bare(header: str) -> str:
    """Without a remark in brackets."""
    return _REMARK.sub("", header)


def remark_words(header: str) -> set[str]:
    remark = _REMARK.search(header)
    return set(re.findall(r"[^\W_]+", remark[1].casefold())) if remark else set()


def measures_something_else(header: str) -> bool:
    """Whether a remark is a unit that no spawn weight or floor has, as in Weight (kg), Depth (m) or Max (damage)."""
    words = remark_words(header)
    return bool(words & _MASSES) or (len(words) == 1 and not all(map(_OF_SPAWNING.fullmatch, words)))


def bare_field(header: str) -> str | None:
    """The field that a header would suggest without its remark."""
    return known_field(_bare(header).strip())


def _unless_measured(header: str, field: str | None) -> str | None:
    if field in _SPAWN_FIELDS:
        return None if measures_something_else(header) else field
    is_ability = field is not None and field.startswith("abilities.")
    return None if is_ability and remark_words(header) & {"ms", *FRAMES, *PIXELS} else field


def asks_if_unique(header: str) -> bool:
    return variable_field(header) == "max_per_run" and not named_field(_bare(header))


def variable_field(header: str) -> str | None:
    """The field that a header suggests if it is named after a variable, such as m_maxHealth or hp:int."""
    if header == "---":  # Unreal's data tables
        return "id"
    words = header_words(re.sub(r":\s*\w+$", "", _bare(header)))
    if field := _ANY_NAMES.get("".join(words)):
        return _unless_measured(header, field)
    while len(words) > 1 and words[0] in _TYPE_MARKS:
        del words[0]
    key = "".join(words)
    if key not in _ANY_NAMES:
        key = _LEADING.sub("", key)
    return None if key in _ONLY_ALONE else _unless_measured(header, _ANY_NAMES.get(key))


@lru_cache(maxsize=4096)
def known_field(header: str, *, variables: bool = True) -> str | None:
    """The field that a header names or suggests."""
    field = named_field(header) or named_field(_bare(header)) or _OTHER_NAMES.get(header_key(_bare(header)))
    return _unless_measured(header, field) or (variable_field(header) if variables else None)


def columns_named(sheet: Sheet, name: str) -> list[int]:
    """The columns with this header, or the one with this letter."""
    key = header_key(name)
    columns = range(len(sheet.headers))
    found = (
        [column for column in columns if sheet.headers[column] == name]
        or [column for column in columns if key and header_key(sheet.headers[column]) == key]
        or [column for column in columns if column_letters(column) == name.upper()]
    )
    if not found:
        listed = ", ".join(header or column_letters(column) for column, header in enumerate(sheet.headers))
        raise MalformedError(f"There is no column '{name}'. The table has: {listed}.")
    return found
