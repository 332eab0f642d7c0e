"""What adding a page must not break."""

from spawnwright.gui.shell.page_kinds import PAGES
from spawnwright.model.game import Game
from spawnwright.model.project import Project


def test_no_two_pages_share_keys():
    keys = [kind.keys for kind in PAGES.values() if kind.keys]
    assert len(keys) == len(set(keys))


def test_a_section_is_a_field_of_the_project_and_has_one_page():
    sections = [section for kind in PAGES.values() for section in kind.sections.split()]
    assert len(sections) == len(set(sections))
    assert set(sections) <= {*Project.model_fields, *Game.model_fields}
