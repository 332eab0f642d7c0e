from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spawnwright import load_project
from spawnwright.edits.nights import nights, steps
from spawnwright.edits.records import put
from spawnwright.edits.roster import archetypes, tags
from spawnwright.edits.siege import players as siege
from spawnwright.edits.siege import terrain
from spawnwright.gui.document import Document
from spawnwright.model.record import INHERITED
from spawnwright.model.references import tag_names
from spawnwright.storage.project.project_file import project_bytes, save_project
from tests.strategies import projects

FIELDS = {
    ("id",): st.text(min_size=1, max_size=5),
    ("name",): st.text(),
    ("spawn_weight",): st.floats(),
    ("spawn_max_floor",): st.sampled_from([INHERITED, None, 0, 7]),
    ("tier",): st.sampled_from([None, 0, 2]),
    ("stats", "xp"): st.none() | st.floats() | st.text(max_size=5),
    ("abilities", "grab_time"): st.sampled_from([None, 0, 0.1]),
    ("spawn_conditions", "min_player_level"): st.sampled_from([None, 0, 3]),
}


def random_edit(draw, project):
    choices = [
        archetypes.add_archetype,
        archetypes.write_out_inherited,
        archetypes.drop_tiers,
        siege.add_player,
        lambda p: nights.insert_night(p, 0),
        lambda p: put(p, ("wanderers", "limit"), draw(st.sampled_from([None, 0, 5]))),
        lambda p: terrain.paint_ground(p, [(0, 0)], draw(st.sampled_from(".#=+"))),
    ]
    if project.archetypes:
        ids, field = [draw(st.sampled_from(project.archetypes)).id], draw(st.sampled_from(list(FIELDS)))
        choices += [lambda p: archetypes.set_field(p, ids, field, draw(FIELDS[field]))] * 5
        choices += [lambda p: archetypes.delete_archetypes(p, ids), lambda p: archetypes.duplicate_archetypes(p, ids)]
    if names := tag_names(project):
        choices.append(lambda p: tags.rename_tag(p, draw(st.sampled_from(names)), draw(st.sampled_from([*names, "é"]))))
    if places := [place for place, _ in project.steps()]:
        choices.append(lambda p: steps.move_steps(p, [draw(st.sampled_from(places))], draw(st.sampled_from(places))))
    return draw(st.sampled_from(choices))


@settings(suppress_health_check=list(HealthCheck))
@given(projects(), st.data())
def test_edits_undos_saves_and_loads_always_come_back_to_the_same_project(qapp, tmp_path, project, data):
    document, path = Document(project), tmp_path / "game.spawn.json"
    written, position = [project_bytes(project)], 0  # what each step of the history must save as
    for move in data.draw(
        st.lists(st.sampled_from(["edit", "edit", "edit", "undo", "redo", "save"]), min_size=5, max_size=25)
    ):
        before = document.project
        if move == "edit":
            document.edit("Edit", random_edit(data.draw, before))
            if document.project is not before:
                written[position + 1 :], position = [project_bytes(document.project)], position + 1
        elif move == "save":
            assert save_project(before, path) == project_bytes(load_project(path))
            assert load_project(path) == before
        else:
            getattr(document, move)()
            position = max(0, min(position + (1 if move == "redo" else -1), len(written) - 1))
        assert project_bytes(document.project) == written[position]
    document.go_to(0)
    assert (document.dirty, project_bytes(document.project)) == (False, written[0])
