import pytest

from tests.analysis.siege.test_demands import BOW, SIEGE, TOY
from tests.gui.designer import texts
from tests.rat_nights import rat_nights


def headroom(text):
    return float(text.partition("×")[0])


def test_doubling_the_hp_halves_the_headroom_on_every_page(designer):
    designer.window.files.show(rat_nights(1, 1))
    nights = designer.page("Nights")
    towers = designer.page("Towers")
    balance = designer.page("Balance")
    designer.page("Nights")
    designer.wait_for_worker()
    (before,) = texts(nights.win_rates.grid)
    designer.fill("Hp factor", "2")
    for name, grid, column in (
        ("Nights", nights.win_rates.grid, 3),
        ("Towers", towers.effect.grid, 3),
        ("Balance", balance.runs.grid, 4),
    ):
        designer.page(name)
        designer.wait_for_worker()
        assert headroom(texts(grid)[0][column]) == pytest.approx(headroom(before[3]) / 2, abs=0.03)
        assert texts(grid)[0][column + 1] == "▼50%"
        assert grid.cell(0, column).tip.startswith("95% interval")
    assert texts(balance.runs.grid)[1][5] == "0"


def test_a_night_is_not_compared_with_the_empty_one_that_it_was(designer):
    project = rat_nights(12, towers=[BOW], siege=SIEGE, players=[{"id": "ann", "skill": 1}])
    designer.window.files.show(project.changed(nights=[{}]))
    grid = designer.page("Nights").win_rates.grid
    designer.wait_for_worker()
    designer.document.edit("Fill", lambda empty: empty.changed(nights=project.nights))
    designer.wait_for_worker()
    assert texts(grid)[0][3].endswith("%")
    assert texts(grid)[0][4] == ""


def test_demands_are_played_only_when_shown(designer):
    designer.window.files.show(rat_nights(12, towers=[BOW, TOY], siege=SIEGE))
    demands = designer.page("Nights").demands
    designer.wait_for_worker()
    assert texts(demands.grid) == []
    designer.find("Demands")
    designer.wait_for_worker()
    verdicts = {row[0]: row[2] for row in texts(demands.grid)}
    assert (verdicts["no bow"], verdicts["no toy"], verdicts["only bow"]) == (
        "needed",
        "never bought",
        "the best by far",
    )
    assert demands.summary.text().startswith("It takes at least")


def test_idle_gold_is_listed_and_its_fix_gives_a_skill(designer):
    designer.window.files.show(rat_nights(1, siege={"starting_gold": 100}))
    designer.wait_for_problems()
    problems = designer.window.problems
    designer.click_cell(problems, [each.code for each in problems.problems].index("idle-gold"), 2)
    assert designer.project.players[0].skill == 0.5
    designer.wait_for_problems()
    assert "idle-gold" not in [each.code for each in problems.problems]


def test_a_figure_is_marked_as_provisional_until_it_is_the_one_that_every_page_shows(designer):
    designer.window.files.show(rat_nights(12, towers=[BOW], siege=SIEGE, players=[{"id": "ann", "skill": 1}]))
    grid = designer.page("Nights").win_rates.grid
    designer.wait_for_worker()
    shown = []
    designer.window.bench.measurements.changed.connect(lambda: shown.append(texts(grid)[0][3]))
    designer.fill("Hp factor", "1.37")
    designer.wait_for_worker()
    assert shown[0].startswith("~")
    assert not shown[-1].startswith("~")
    assert texts(designer.page("Towers").effect.grid)[0][3] == shown[-1]
    assert texts(designer.page("Balance").runs.grid)[0][4] == shown[-1]
