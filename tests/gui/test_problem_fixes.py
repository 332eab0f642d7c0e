from tests.gui.designer import texts


def test_the_palette_offers_the_fixes(designer):
    designer.wait_for_worker()

    def search(dialog):
        dialog.line.setText("fix night 3 adopt")
        dialog.accept()

    designer.will_answer(search)
    designer.keys("Ctrl+K")
    assert designer.project.nights[2].plan["normal"] == 40


def test_a_missed_target_leads_to_tuning(designer):
    designer.wait_for_worker()
    problems = designer.window.problems
    row = next(row for row, (where, *_) in enumerate(texts(problems)) if where == "target 9")
    assert problems.cell(row, 2).text == "Tune for the targets"
    problems.setFocus()
    problems.pick(row)
    designer.keys("Ctrl+Return")
    assert designer.window.pages.name == "Balance"
    assert designer.find("Tune").isVisible()
