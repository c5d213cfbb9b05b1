import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollBar,
)

from confgui.study.inputs import Shape
from tests.studies import breast_masses, counts, patients

FILLED = [["9", "30", "39"], ["1", "60", "61"], ["10", "90", "100"]]


@pytest.mark.parametrize("keys", ["9\t30\t1\t60", "9\n30\n1\n60\n"])
def test_four_counts_are_the_whole_job(user, keys):
    assert "Type the four counts" in user.reads()
    user.type(keys)
    assert user.grid() == FILLED
    assert user.headlines() == ["90.0%", "66.7%", "23.1%", "98.4%"]
    assert user.panel()["Specificity"] == ["66.7%", "55.9 to 76.3", "60/90"]
    assert (
        "Of 10 people with the condition, the test found 9. Of 90 without it, it cleared 60." in user.reads()
    )


def test_results_follow_every_keystroke(user):
    user.type("9\t30\t1\t6")
    assert user.headlines()[1] == "16.7%"
    user.type("0")
    assert user.headlines()[1] == "66.7%"


def test_tab_leaves_the_grid_and_shift_tab_goes_back(user):
    user.type("9\t30\t1\t60\t")
    assert QApplication.focusWidget() is user.table.transpose
    user.press("Shift+Backtab")
    user.press("Shift+Backtab")
    user.type("2")
    assert user.grid()[1][0] == "2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12.5", "not a whole number"),
        ("0,5", "not a whole number"),
        ("-3", "negative"),
        ("<b>few", "“<b>few” is not a count"),
    ],
)
def test_a_bad_count_stays_marked_and_nothing_stale_is_shown_or_exported(user, text, cause):
    user.open(counts())
    user.type(text + "\t")
    assert user.grid()[0][0] == text and cause in user.table.problem.text()
    assert user.panel() == {} and "66.7%" not in user.reads()
    assert not any(
        user.window.commands.actions[name].isEnabled() for name in ("copy", "pdf", "export", "print")
    )
    user.press("Ctrl+Z")
    assert user.headlines()[1] == "66.7%" and not user.table.problem.isVisible()


def test_each_cell_is_one_undo_step_even_while_it_is_being_typed(user):
    user.type("9\t30\t1\t60")
    user.press("Ctrl+Z")
    assert user.grid()[1][:2] == ["1", ""]
    user.press("Ctrl+Z")
    assert user.grid()[1][:2] == ["", ""]
    user.press("Ctrl+Y")
    user.press("Ctrl+Y")
    user.type("\t")
    assert user.grid() == FILLED


def test_escape_restores_the_cell(user):
    user.open(counts())
    user.type("77")
    user.press("Esc")
    assert user.grid() == FILLED and not user.window.isWindowModified()


def test_escape_after_a_transpose_changes_nothing(user):
    user.open(counts())
    user.type("\t20")
    user.press("Ctrl+T")
    user.press("Esc")
    assert [row[:2] for row in user.grid()[:2]] == [["9", "1"], ["20", "60"]]


def test_escape_stays_attached_to_the_file(user, tmp_path):
    user.open(patients(tmp_path))
    user.type("7")
    user.press("Esc")
    assert "From ward.csv" in user.reads() and not user.document.history.canUndo()


def test_typing_carries_on_when_the_table_grows_and_a_part_pastes_in_place(user):
    user.type("9\t30\t1\t60")
    user.command(Shape.WITH_INDETERMINATE.name)
    user.type("3\t4")
    assert user.grid()[2] == ["3", "4", "7"]
    user.table.grid.setCurrentIndex(user.table.grid.model().index(0, 0))
    user.paste("5\t6\n7\t8")
    assert [row[0] for row in user.grid()] == ["5", "7", "3", "15"]


def test_a_proportion_typed_as_a_goal_is_questioned(user):
    user.open(counts())
    user.command("options")
    user.type("0.9", into=user.table.options.goals[1])
    assert "Goal for specificity: This is a percentage. Type 90," in user.reads() and user.panel() == {}


def test_transpose_swap_and_clear(user):
    user.open(counts())
    user.click(user.table.transpose)
    assert user.grid()[0] == ["9", "1", "10"]
    user.click(user.table.swap)
    assert user.grid()[0] == ["60", "30", "90"]
    user.click(user.table.clear)
    assert user.grid() == [["", "", ""]] * 3


def test_names_reach_the_headings(user):
    user.type("PCR", into=user.table.reference_name)
    assert user.table.grid.model().headerData(0, Qt.Orientation.Horizontal) == "PCR\npositive"


def test_pasting_rs_table_rearranges_it_and_says_so(user):
    user.type("5")
    user.paste("     ref\ntest  neg pos\n  neg  60   1\n  pos  30   9")
    assert user.grid() == FILLED
    assert user.table.aside.text() == "Negative came first, so the table was turned to put positive first."


def test_pasting_bare_numbers_asks_for_a_check(user):
    user.paste("1,234\t30\n１\t1 060\n")
    assert user.grid()[2] == ["1,235", "1,090", "2,325"]
    assert "Transpose or Swap" in user.table.aside.text() and user.table.sentence.isVisible()


def test_pasting_one_count_or_one_row_fills_from_the_current_cell(user):
    user.paste("1,009")
    user.type("\t\t")
    user.paste("1\t60")
    assert [row[:2] for row in user.grid()[:2]] == [["1,009", ""], ["1", "60"]]


def test_a_bad_paste_loses_nothing(user):
    user.open(counts())
    user.paste("1\t2\t7\n4\t5\t6")
    assert user.grid() == FILLED and "not a square table" in user.table.problem.text()


def test_options_change_the_panel(user):
    user.open(counts(79, 16, 14, 91))
    user.click(user.table.options_fold.heading)
    boxes = {box.accessibleName(): box for box in user.table.options.findChildren(QComboBox)}
    user.choose(boxes["Interval for proportions"], "wilson")
    user.choose(boxes["Show as"], False)
    user.choose(boxes["Decimals"], 0)
    assert user.panel()["Accuracy"][:2] == ["0.85", "0.79 to 0.89"]
    user.type("75", into=user.table.options.goals[0])
    assert "Goal of 75%: met" in user.reads()
    user.click(user.table.options.comparator)
    assert "Positive percent agreement" in user.panel() and "Sensitivity" not in user.reads()


def test_the_wheel_changes_nothing_that_lacks_the_focus(user):
    user.open(breast_masses())
    user.table.options_fold.set_open(True)
    before = user.document.study
    for control in [*user.table.findChildren(QComboBox), user.table.cutoff.slider]:
        turn = QWheelEvent(
            QPointF(5, 5),
            QPointF(5, 5),
            QPoint(),
            QPoint(0, -120),
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(control, turn)
    assert user.document.study is before


def test_a_cell_leads_to_its_rows_and_editing_detaches_undoably(user, tmp_path):
    user.open(patients(tmp_path))
    assert "From ward.csv. Rows: 11 read, 10 used, 1 left out (no reference result: 1)." in user.reads()
    user.type("\t\t")
    assert "False negative: rows 6, 7" in user.reads()
    user.click(user.table.source.copy)
    assert QApplication.clipboard().text() == "6\n7"
    user.table.grid.setFocus()
    user.type("12")
    assert user.grid()[1][0] == "12" and "no longer come from ward.csv" in user.reads()
    user.press("Ctrl+Z")
    assert user.grid()[1][0] == "2" and "From ward.csv" in user.reads()


def test_many_classes_are_typed_named_ordered_and_opened_against_the_rest(user):
    user.command(Shape.CLASSES.name)
    user.type("21\t12\t\t4\t17\t1\t3\t9\t15")
    user.click(user.table.classes.zeros)
    assert user.headlines()[0] == "64.6%"
    user.type("severe", into=user.table.classes.name)
    user.click(user.table.classes.up)
    assert user.grid()[1] == ["3", "15", "9", "27"]
    user.click(user.table.classes.against_rest)
    assert (
        user.grid()[:2] == [["15", "12", "27"], ["1", "54", "55"]] and "Positive means severe" in user.reads()
    )
    user.click(user.table.classes.against_rest)
    user.click(user.table.classes.remove)
    assert user.grid()[0] == ["21", "12", "33"]


def test_a_click_on_a_heading_chooses_its_class(user):
    user.command(Shape.CLASSES.name)
    user.type("21\t12\t0\t4\t17\t1\t3\t9\t15")
    header = user.table.grid.verticalHeader()
    second = QPoint(5, header.sectionViewportPosition(1) + 10)
    user.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=second)
    assert user.grid()[2][2] == "15" and "2” against the rest" in user.table.classes.against_rest.text()
    user.click(user.table.classes.against_rest)
    assert user.grid()[0] == ["17", "5", "22"]


def test_every_control_has_a_name_and_the_window_fits_a_small_screen(user):
    user.open(breast_masses("mean radius", "mean texture", prevalence="5"))
    for key in ("comparison", "patient", "charts", "cutoffs", "text"):
        user.page(key)
    unnamed = [
        control
        for kind in (QLineEdit, QComboBox, QAbstractSlider, QAbstractItemView, QAbstractButton)
        for control in user.window.findChildren(kind)
        if control.focusPolicy() & Qt.FocusPolicy.TabFocus
        and control.window() is user.window
        and not (control.accessibleName() or (isinstance(control, QAbstractButton) and control.text()))
        and not isinstance(control, QScrollBar | QHeaderView)
    ]
    assert unnamed == []
    assert user.window.minimumSizeHint().width() <= 1280 and user.window.minimumSizeHint().height() <= 640


def test_typing_goes_on_after_a_visit_to_the_menu_bar(user):
    user.type("7")
    editor = QApplication.focusWidget()
    user.window.menuBar().setFocus(Qt.FocusReason.MenuBarFocusReason)
    user.settle()
    assert editor.isVisible()
    editor.setFocus(Qt.FocusReason.MenuBarFocusReason)
    user.type("9\t16")
    assert user.grid()[0][:2] == ["79", "16"]
