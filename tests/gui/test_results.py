import threading

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from confgui.analyses import scores
from confgui.core.cutoffs import Purpose
from confgui.gui.examples import EXAMPLES
from confgui.gui.results.chart_view import ChartView
from confgui.study.inputs import Aim, Plan, Shape
from confgui.study.model import Study
from tests.studies import breast_masses, counts

YOUDEN = [["161", "11", "172"], ["51", "346", "397"]]


def select(user, group, row):
    view = user.page("statistics").view
    view.setFocus()
    view.setCurrentIndex(view.model().index(row, 0, view.model().index(group, 0)))
    user.settle()


def test_a_selected_measure_is_explained_and_stays_selected(user):
    user.open(counts(79, 16, 14, 91))
    select(user, 0, 0)
    assert "TP / (TP + FN) = 79 / 93. 95% CI: Clopper-Pearson exact." in user.reads()
    user.table.grid.setFocus()
    user.type("x")
    user.press("Backspace")
    user.type("80")
    assert "= 80 / 94" in user.reads()
    select(user, 3, 0)
    assert user.panel()["Accuracy beats no information"][0] == "p < 0.001" and "e-21" in user.reads()


def test_why_does_my_number_differ(user):
    user.open(counts(79, 16, 14, 91))
    select(user, 1, 2)
    user.click(user.page("statistics").why)
    dialog = QApplication.activeModalWidget()
    assert all(words in dialog.table.toPlainText() for words in ("3.67 to 9.08", "3.59 to 9.00", "epiR"))
    dialog.method.setCurrentIndex(1)
    user.click(dialog.use)
    assert user.panel()["Positive likelihood ratio"][1] == "3.59 to 9.00"


def test_every_example_opens(user):
    for number in range(len(EXAMPLES)):
        user.command(f"example {number}")
        assert all(user.headlines()) and not user.window.isWindowModified()


def test_a_result_for_my_patient(user):
    user.open(counts(231, 32, 27, 54))
    page = user.page("patient")
    user.type("0", into=page.prevalence)
    assert "above 0%" in user.reads() and page.prevalence.isVisible()
    user.type("25", into=page.prevalence)
    assert "44.5%" in user.reads() and "about 250 would have the condition" in user.reads()
    assert len(page.findChildren(ChartView)) == 3
    page.slider.setFocus()
    user.press("Right")
    assert page.prevalence.entry.text() == "26"


def test_indeterminate_results_side_by_side(user):
    user.open(counts())
    user.command(Shape.WITH_INDETERMINATE.name)
    user.type("2\t10")
    user.page("indeterminate")
    assert all(words in user.reads() for words in ("Counted wrong", "75.0%", "91.7%"))
    assert "only those with a clear result" in user.reads()
    user.command(Shape.TWO_BY_TWO.name)
    assert "Undo brings them back" in user.reads()


def test_two_tests_from_paired_counts(user):
    user.command(Shape.PAIRED.name)
    user.type("473\t22\t29\t46\t81\t44\t25\t151")
    user.type("10", into=user.page("comparison").margin)
    assert (
        "−12.0 to −5.3" in user.reads() and "Test A was not inferior to Test B in specificity" in user.reads()
    )


def test_planning(user):
    user.command("plan")
    user.type("90\t85\t10\t20")
    form = user.window.input_side
    user.choose(form._proportions, "wald")
    assert "173 participants" in user.reads()
    user.choose(form.aim, Aim.GOAL)
    assert "the goal that it must beat" in user.reads() and "173" not in user.reads()


def test_a_tool_opens_beside_work_in_hand(user):
    user.open(counts())
    user.command("plan")
    assert user.document.study == counts() and len(user.window.opened) == 2


def test_paired_counts_give_way_to_a_plan(user):
    user.command("example 3")
    user.open(Study(Plan()))
    assert "How many patients do I need?" in user.reads()


def test_reconstruction(user):
    user.command("reconstruct")
    user.type("220\t86.3\t99.4\t23.2")
    user.click(user.window.results_side.opener)
    assert user.grid()[0] == ["44", "1", "45"] and "reconstructed" in user.reads()


def test_one_drag_is_one_undo_step_and_everything_follows(user):
    user.open(breast_masses())
    assert user.grid()[:2] == YOUDEN
    view = user.page("charts").chart.view
    user.qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=view.position_of(0.1, 0.8).toPoint())
    for x in (0.2, 0.4, 1):
        user.qtbot.mouseMove(view, view.position_of(x, 1).toPoint())
        user.settle()
    user.qtbot.mouseRelease(view, Qt.MouseButton.LeftButton)
    assert user.headlines()[0] == "100.0%" and user.table.cutoff.purpose.value() is Purpose.PICKED
    user.press("Ctrl+Z")
    assert user.grid()[:2] == YOUDEN and not user.document.history.canUndo()


def test_the_cut_off_is_one_state_for_keys_field_and_table(user):
    user.open(breast_masses())
    user.page("charts").chart.view.setFocus()
    user.press("Right")
    assert user.table.cutoff.value.entry.text() == "15.04"
    user.type("15,05", into=user.table.cutoff.value)
    assert user.grid()[:2] == YOUDEN
    view = user.page("cutoffs").view
    assert view.currentIndex().data() == "≥ 15.05"
    view.setFocus()
    user.press("Up")
    assert user.table.cutoff.value.entry.text() == "15.06" and user.grid()[0][0] == "160"


def test_the_cut_offs_purpose(user):
    user.open(breast_masses())
    user.choose(user.table.cutoff.purpose, Purpose.RULE_OUT)
    assert "misses 10 of 212, rules out 231 of 569" in user.reads()
    user.choose(user.table.cutoff.purpose, Purpose.FIXED)
    assert "Type the cut-off" in user.reads()
    user.type("15.05")
    assert user.grid()[:2] == YOUDEN and "flatters" not in user.reads()


def test_a_typed_cut_off_can_then_be_called_fixed(user):
    user.open(breast_masses())
    user.type("15.05", into=user.table.cutoff.value)
    user.choose(user.table.cutoff.purpose, Purpose.FIXED)
    assert user.grid()[:2] == YOUDEN and "flatters" not in user.reads()


def test_the_bootstrap_runs_behind_the_other_results(user, monkeypatch):
    release, real = threading.Event(), scores.optimism
    monkeypatch.setattr(scores, "optimism", lambda *arguments: release.wait(30) and real(*arguments))
    user.document.load(breast_masses())
    user.qtbot.waitUntil(lambda: "corrected for optimism: calculating" in user.reads())
    assert "75.9%" in user.reads()
    release.set()
    assert 70 < float(user.panel()["Sensitivity, corrected for optimism"][0][:-1]) < 75.9


def test_no_page_is_too_wide_for_a_full_hd_screen_at_double_scale(user):
    for number in range(len(EXAMPLES)):
        user.command(f"example {number}")
        for _ in range(user.window.results_side.count()):
            user.press("Ctrl+Tab")
            assert user.window.minimumSizeHint().width() <= 944
