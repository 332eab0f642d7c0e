"""Common headers in other languages. Each kind of table gives the English word its own meaning."""

from spawnwright.model.text import slug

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
