import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from spawnwright.gui.shell.synonyms import meanings
from tests.test_manual_links import ROOT


def found(designer, *searches):
    """The names and kinds that each search lists, once every page has joined."""
    lists = {}

    def answer(dialog):
        QTest.keyClicks(dialog.line, "no such thing")
        QTest.keyClick(dialog.line, Qt.Key.Key_Return)  # with no match, Enter looks through every page
        for typed in searches:
            dialog.line.clear()
            QTest.keyClicks(dialog.line, typed)
            lists[typed] = [(each.name, each.kind) for each in dialog.matches]
        dialog.reject()

    designer.will_answer(answer)
    designer.keys("Ctrl+K")
    return lists


@pytest.mark.slow
def test_the_usual_words_find_ours(designer):
    wanted = {
        "wave": ("Nights page", "command"),
        "Waves": ("Nights page", "command"),
        "enemy": ("Archetypes page", "command"),
        "enemies": ("Archetypes page", "command"),
        "monst": ("Archetypes page", "command"),
        "monster dread": ("Dread Knight", "archetype"),
        "lives": ("Hearts", "field"),
        "stage": ("Add level", "command"),
        "difficulty": ("Campaign page", "command"),
        "loot": ("Drops", "field"),
        "base": ("Princess range", "field"),
    }
    lists = found(designer, *wanted, "wave 2")
    for typed, entry in wanted.items():
        assert entry in lists[typed], typed
    assert lists["wave 2"][0] == (designer.project.night(2).title(2), "night")
    assert ("Dread Knight", "archetype") not in lists["wave"]
    assert lists["base"][0] == ("Base chance", "field")
    assert lists["lives"][0] == ("Hearts", "field")


def test_the_search_knows_every_other_word_of_the_glossary():
    rows = re.findall(r"^\| \[(.+?)\].*\| (.+) \|$", (ROOT / "docs" / "glossary.md").read_text("utf-8"), re.MULTILINE)
    named = [(ours, others) for ours, others in rows if "|" not in others]
    assert len(named) > 10
    for ours, others in named:
        for word in re.findall(r"\w+", others):
            assert ours.lower().startswith(tuple(meanings(word))), word
