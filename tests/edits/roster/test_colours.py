import colorsys
from itertools import combinations

from spawnwright import Project
from spawnwright.edits.roster.archetypes import add_archetype, delete_archetypes, duplicate_archetypes, rename_archetype
from spawnwright.edits.roster.colours import colour_the_uncoloured
from spawnwright.edits.siege.towers import add_tower


def roster(*archetypes):
    return Project.from_data({"format_version": 2, "archetypes": list(archetypes)})


def added(count, project=None):
    project = project or roster()
    for _ in range(count):
        project = add_archetype(project, "enemy")
    return project


def colours(project):
    return [archetype.shown_colour for archetype in project.archetypes]


def degrees_apart(first, second):
    hues = [360 * colorsys.rgb_to_hsv(*bytes.fromhex(css[1:]))[0] for css in (first, second)]
    turn = max(hues) - min(hues)
    return min(turn, 360 - turn)


def test_six_enemies_get_six_hues():
    assert all(degrees_apart(*pair) >= 25 for pair in combinations(colours(added(6)), 2))


def test_no_colour_repeats_until_all_are_used():
    assert len(set(colours(added(36)))) == 36


def test_a_colour_keeps_clear_of_one_that_the_designer_chose():
    assert degrees_apart("#ff5566", colours(added(1, roster({"id": "imp", "colour": "#f56"})))[-1]) >= 60


def test_colours_stay_put_as_the_roster_changes():
    project = added(5)
    first, second, *_ = (archetype.id for archetype in project.archetypes)
    edited = add_archetype(rename_archetype(delete_archetypes(project, [first]), second, "ogre"))
    assert colours(edited)[:4] == colours(project)[1:]


def test_a_copy_keeps_only_a_colour_that_the_designer_chose():
    project = added(1, roster({"id": "imp", "colour": "#123456"}))
    imp, imp_copy, enemy, enemy_copy = colours(duplicate_archetypes(project, ["imp", "enemy"]))
    assert imp == imp_copy
    assert enemy != enemy_copy


def test_a_tower_differs_from_the_enemies():
    project = add_tower(added(3))
    assert project.towers[-1].colour not in (None, *colours(project))


def test_only_newcomers_without_a_colour_are_given_one():
    before = roster({"id": "rat"})
    after = roster({"id": "rat"}, {"id": "bat"}, {"id": "imp", "colour": "#123456"})
    rat, bat, imp = colour_the_uncoloured(after, before).archetypes
    assert (rat.colour, imp.colour) == (None, "#123456")
    assert bat.colour
    assert colour_the_uncoloured(before, before) is before
