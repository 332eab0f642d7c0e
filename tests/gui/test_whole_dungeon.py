"""The window copes with a dungeon's rules, and with mistakes in them."""

import pytest

from spawnwright.analysis.dungeon.shut_out import why_not
from spawnwright.analysis.problems import design_problems
from spawnwright.engine.dungeon.floors import Query
from spawnwright.gui.pages.floors.heatmap import Heatmap
from spawnwright.model.dungeon.tables import Yield
from tests.support import TURRET
from tests.whole_dungeon import whole_dungeon


def faulty():
    steps = [{"spawn": "orc", "stats": {"hp": "attack * 9"}}, {"spawn": "potion"}]
    project = whole_dungeon().changed(towers=[TURRET], nights=[{"groups": [{"steps": steps}]}] * 2)
    project = project.with_value(("archetypes", 1, "stats", "hp"), "threat")
    project = project.with_value(("archetypes", 0, "drops"), "nowhere").with_value(("tables", 0, "depth"), "n +")
    return project.with_value(("population", "guaranteed", 0), {"pack": "nobody"})


@pytest.mark.slow
def test_pages_open_and_every_problem_leads_somewhere(designer):
    bench = designer.window.bench
    designer.document.edit("Open", lambda _: faulty())
    designer.document.select(["potion"])
    for name in ("Archetypes", "Floors", "Nights"):
        designer.page(name)
    for problem in design_problems(faulty()):
        bench.revealed.emit(problem.place)
    bench.revealed.emit(("danger",))
    assert not designer.surprises


def test_nights_offer_no_items(designer):
    designer.document.edit("Open", lambda _: faulty())
    page = designer.page("Nights")
    assert [each.id for each in page.archetypes.list.archetypes.shown] == ["orc", "dragon"]


def test_the_main_tables_odds_list_no_items_and_say_what_is_guaranteed(designer):
    designer.document.edit("Open", lambda _: whole_dungeon())
    heatmap = designer.page("Floors").findChild(Heatmap)
    assert heatmap.order.tolist() == [0, 1]
    why = why_not(whole_dungeon(), Yield("archetype", "dragon"), 2, Query(), None)
    assert why.endswith("It still appears here, because a guarantee adds it.")
