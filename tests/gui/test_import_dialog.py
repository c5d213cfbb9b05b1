import threading

import pandas as pd
import pyreadstat
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit

from confgui.gui.importing import ImportDialog, dialog
from confgui.gui.importing.column_editor import Kind
from tests.data.reading_helpers import SCORE, TABLE, USUAL, lines, read, table, write
from tests.data.test_formats import ROWS, workbook


@pytest.fixture
def user(qtbot):
    class User:
        def open(self, **source):
            self.dialog = ImportDialog(None, **source)
            qtbot.addWidget(self.dialog)
            self.dialog.show()
            self.wait()
            return self.dialog

        def wait(self):
            qtbot.waitUntil(lambda: not self.dialog.busy)
            qtbot.wait(1)

        def choose(self, choice, text):
            assert choice.isVisible()
            assert choice.findText(text) >= 0
            choice.showPopup()
            choice.view().setCurrentIndex(choice.model().index(choice.findText(text), 0))
            qtbot.keyClick(choice.view(), Qt.Key.Key_Return)
            self.wait()

        def click(self, button):
            assert button.isVisible()
            qtbot.keyClick(button, Qt.Key.Key_Space)
            self.wait()

        def finish(self):
            self.click(self.dialog.ok)
            return self.dialog.imported

        def sees(self):
            shown = self.dialog.outcome.table
            assert shown.isVisible()
            return [
                [shown.item(r, c).text() for c in range(shown.columnCount())] for r in range(shown.rowCount())
            ]

    return User()


def test_a_clean_file_needs_only_confirming(user, tmp_path):
    path = write(tmp_path, "Audit\n\n" + lines(";") + "101;;pos\n")
    shown = user.open(path=path)
    settings = {
        name: choice.currentText() for name, choice in shown.file_panel.choices.items() if choice.isVisible()
    }
    assert settings == {
        "header_row": "Row 3",
        "separator": "Semicolon",
        "decimal": "Automatic",
        "encoding": "UTF-8",
    }
    assert user.sees() == [["9", "30", "39"], ["1", "60", "61"], ["10", "90", "100"]]
    assert shown.outcome.accounting.text() == "Rows: 101 read, 100 used, 1 left out (no reference result: 1)."
    assert shown.width() <= 1280
    assert shown.height() <= 680
    assert (table(user.finish()), shown.path) == (TABLE, path)


def test_a_slip_blocks_the_import_until_it_has_a_meaning(user):
    shown = user.open(text=lines("\t") + "101\tyes\tpostive\n")
    assert "“postive”" in shown.outcome.question.text()
    assert user.finish() is None
    assert not shown.outcome.table.isVisible()
    user.choose(shown.form.tests[0].values.choices["postive"], "Indeterminate")
    assert user.sees()[2] == ["1", "0", "1"]
    user.choose(shown.form.tests[0].values.choices["postive"], "Positive")
    assert table(user.finish()) == (10, 30, 1, 60)


def test_a_row_of_totals_does_not_make_codes_a_measurement(user):
    user.open(text=lines(yes="1", no="0", pos="1", neg="0") + "Total,10,39\n")
    assert table(user.finish()) == TABLE


def test_naming_one_of_two_codes_names_the_other(user):
    shown = user.open(text=lines(yes="2", no="1"))
    assert not shown.ok.isEnabled()
    user.choose(shown.form.reference.values.choices["2"], "Condition present")
    assert table(user.finish()) == TABLE


def test_many_values_can_be_given_one_meaning(user):
    shown = user.open(text="ref,test\n" + "yes,pos\nno,neg\n" * 9 + "".join(f"no,T{n}x\n" for n in range(25)))
    values = shown.form.tests[0].values
    user.click(values.more)
    assert len(values.choices) == 20
    user.choose(values.rest, "Negative")
    assert table(user.finish()) == (9, 0, 0, 34)


def test_a_score_waits_for_its_direction(user, qtbot):
    shown = user.open(text="ref,marker,other\nyes,1.5,1\nyes,<1,2\nno,7,3\nno,999,4\nno,clotted,5\n")
    test = shown.form.tests[0]
    assert test.kind is Kind.MEASUREMENT
    user.choose(test.values.choices["clotted"], "Not recorded")
    assert "higher or lower" in shown.outcome.question.text()
    user.choose(test.direction, "Lower values point to the condition")
    qtbot.keyClicks(test.codes, "999")
    user.wait()
    assert user.sees() == [["2", "<1", "<1", "1.5"], ["1", "7", "7", "7"]]
    user.choose(test.column, "other")
    assert not shown.ok.isEnabled()
    user.choose(test.direction, "Higher values point to the condition")
    assert user.finish().sample.tests[0].higher_is_positive


def test_ratings_are_put_in_order_and_reopen_so(user):
    shown = user.open(text="ref,test\nyes,red\nno,green\nno,amber\nyes,red\nno,green\n")
    test = shown.form.tests[0]
    user.choose(test.kinds, "A rating in words")
    user.choose(test.direction, "Higher values point to the condition")
    user.click(test.ratings.down)
    user.click(test.ratings.down)
    cases = user.finish()
    assert cases.sample.tests[0].values.tolist() == [3, 1, 2, 3, 1]
    user.open(cases=cases)
    assert user.finish().mapping == cases.mapping


def test_a_guessed_order_waits_to_be_confirmed(user):
    shown = user.open(text="ref,test\nyes,4b\nno,2\nno,1\nyes,5\nno,4a\n")
    test = shown.form.tests[0]
    assert (test.kind, test.ratings.names()) == (Kind.RATING, ("1", "2", "4a", "4b", "5"))
    user.choose(test.direction, "Higher values point to the condition")
    assert not shown.ok.isEnabled() and "This order is right" in shown.outcome.question.text()
    user.click(test.ratings.right)
    assert shown.outcome.table.item(0, 3).text() == "5"
    assert user.finish().sample.tests[0].values.tolist() == [4, 2, 1, 5, 3]


def test_guessed_grades_wait_too_but_plain_classes_do_not(user):
    shown = user.open(text="ref,test\n" + "severe,mild\nnone,none\nmild,severe\n" * 3)
    assert not shown.ok.isEnabled()
    user.click(shown.form.ordered)
    assert shown.ok.isEnabled() and not shown.form.classes.right.isVisible()


def test_a_word_among_measurements_is_kept_as_a_result(user):
    rows = "".join(f"yes,{20 + n}.5\n" for n in range(13))
    shown = user.open(text=f"ref,Ct\n{rows}no,Undetermined\nno,38\n")
    test = shown.form.tests[0]
    user.choose(test.direction, "Lower values point to the condition")
    assert not shown.ok.isEnabled()
    user.choose(test.values.choices["undetermined"], "Above every number")
    cases = user.finish()
    assert (cases.accounting.used, cases.sample.tests[0].values[-2]) == (15, float("inf"))
    user.open(cases=cases)
    assert user.finish().mapping == cases.mapping


def test_the_reference_and_the_test_can_be_swapped(user):
    shown = user.open(text=lines())
    user.click(shown.form.reference.swap)
    mapping = user.finish().mapping
    assert (mapping.reference.column, mapping.tests[0].column) == ("test", "ref")


def test_a_code_among_measurements_is_suggested_as_not_recorded(user):
    rows = "".join(f"{'yes' if n % 2 else 'no'},{999 if n < 3 else n / 4}\n" for n in range(30))
    test = user.open(text=f"ref,marker\n{rows}").form.tests[0]
    user.choose(test.direction, "Higher values point to the condition")
    assert test.codes.text() == "999" and user.finish().accounting.used == 27


def test_an_empty_cell_can_be_a_result(user):
    rows = "".join(f"{'yes' if n % 2 else 'no'},{n + 20.5 if n % 2 or n > 24 else ''}\n" for n in range(30))
    shown = user.open(text=f"ref,Ct\n{rows}")
    test = shown.form.tests[0]
    user.choose(test.direction, "Lower values point to the condition")
    assert "no result for 13 of 15 people without the condition" in shown.outcome.notices.text()
    user.choose(test.values.choices[""], "Above every number")
    cases = user.finish()
    assert cases.accounting.used == 30
    user.open(cases=cases)
    assert user.finish().mapping == cases.mapping


def test_a_labelled_number_placed_on_the_command_line_stays_placed(user, tmp_path):
    frame = pd.DataFrame({"ref": ["yes", "yes", "no", "no"], "marker": [20.5, 25.5, 38.5, 0]})
    pyreadstat.write_sav(frame, tmp_path / "a.sav", variable_value_labels={"marker": {0: "Flat curve"}})
    cases = read(tmp_path / "a.sav", SCORE + " --highest 'Flat curve'")
    user.open(cases=cases)
    assert user.finish().mapping.tests == cases.mapping.tests


def test_patients_who_appear_twice_are_found_unasked(user):
    rows = "".join(f"{n // 2},{'yes' if n % 3 else 'no'},{'pos' if n % 5 else 'neg'}\n" for n in range(40))
    assert (
        "20 patients appear more than once"
        in user.open(text=f"patient_id,ref,test\n{rows}").outcome.notices.text()
    )


def test_classes_take_an_order_and_an_unused_grade(user, qtbot):
    shown = user.open(text="ref,test\n" + "severe,mild\nnone,none\nmild,severe\n" * 3)
    classes = shown.form.classes
    assert classes.names() == ("none", "mild", "severe")
    classes.extra.setFocus()
    qtbot.keyClicks(classes.extra, "moderate\r")
    user.wait()
    assert not shown.ok.isEnabled()
    user.click(classes.right)
    assert shown.form.ordered.isChecked()
    cases = user.finish()
    assert (cases.sample.classes, cases.sample.ordered) == (("none", "mild", "moderate", "severe"), True)
    user.open(cases=cases)
    assert user.finish().mapping == cases.mapping


def test_more_tests_groups_and_ids(user):
    shown = user.open(text="id,site,ref,test,strip\n1,A,yes,pos,+\n1,A,yes,neg,+\n2,B,no,neg,-\n")
    form = shown.form
    assert not form.group.isVisible()
    user.click(form.more.heading)
    user.click(form.add_test)
    user.click(form.tests[1].remove)
    user.click(form.add_test)
    user.choose(form.tests[1].column, "test")
    assert "chosen twice" in shown.outcome.problem.text()
    user.choose(form.tests[1].column, "strip")
    user.choose(form.group, "site")
    user.choose(form.patient, "id")
    assert "too narrow" in shown.outcome.notices.text()
    assert form.one_each.text() in shown.outcome.question.text()
    user.click(form.one_each)
    assert not shown.outcome.question.isVisible()
    cases = user.finish()
    assert (table(cases, 1), cases.sample.groups.names) == ((1, 0, 0, 1), ("A", "B"))


def test_a_cross_table_needs_its_sides_confirmed(user, tmp_path):
    shown = user.open(path=write(tmp_path, ",pos,neg,Total\npos,9,1,10\nneg,30,60,90\nTotal,39,61,100\n"))
    assert user.finish() is None
    user.click(shown.block_form.confirm)
    user.click(shown.block_form.transpose)
    assert not shown.ok.isEnabled()
    assert "Of 10 people with the condition, the test found 9." in shown.block_form.sentence.text()
    user.click(shown.block_form.confirm)
    assert user.finish().cells == (("9", "30"), ("1", "60"))


def test_changing_the_sheet_reads_again(user, tmp_path):
    shown = user.open(path=workbook(tmp_path, Empty=[], Pilot=[("Title",), *ROWS[:11]], Main=ROWS))
    assert user.sees()[2][2] == "100"
    user.choose(shown.file_panel.choices["sheet"], "Empty")
    assert not shown.ok.isEnabled()
    user.choose(shown.file_panel.choices["sheet"], "Pilot")
    assert user.sees()[2][2] == "10"


def test_a_wrong_setting_can_be_changed_back(user, tmp_path):
    shown = user.open(path=write(tmp_path, lines()))
    user.choose(shown.file_panel.choices["encoding"], "UTF-16")
    assert shown.file_problem.isVisible()
    assert not shown.ok.isEnabled()
    user.choose(shown.file_panel.choices["encoding"], "Western")
    assert table(user.finish()) == TABLE


def test_problems_show_inline(user, tmp_path):
    assert "was not found" in user.open(path=tmp_path / "gone.csv").file_problem.text()
    assert user.finish() is None
    assert "row 102 has 4 cells" in user.open(text=lines() + "Ng, A,no,neg\n").outcome.problem.text()


def test_a_mapping_changes_without_the_file_and_other_columns_need_the_same_file(user, tmp_path, monkeypatch):
    path = write(tmp_path, lines(neg="clear"))
    shown = user.open(cases=read(path))
    assert user.sees()[0] == ["9", "30", "39"]
    user.choose(shown.form.reference.values.choices["yes"], "Condition absent")
    assert user.sees()[0] == ["0", "39", "39"]
    answers = [path, write(tmp_path, lines(), "other.csv")]
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(answers.pop()), ""))
    user.choose(shown.form.tests[0].column, "Another column…")
    assert "That is not the data.csv" in shown.file_problem.text()
    assert (shown.path, shown.form.tests[0].column.findText("id")) == (None, -1)
    user.click(shown.locate)
    assert (shown.path, shown.form.tests[0].column.findText("id")) == (path, 0)
    assert table(user.finish()) == (0, 39, 0, 61)


def test_a_mapping_reopens_when_its_file_has_gone(user, tmp_path):
    path = write(tmp_path, lines())
    cases = read(path, USUAL + " --id id")
    path.unlink()
    shown = user.open(cases=cases, path=path)
    assert (table(user.finish()), shown.path) == (TABLE, None)


def test_a_long_read_shows_progress_and_can_be_cancelled(qtbot, monkeypatch):
    stopped = threading.Event()

    def endless(file, wanted, progress):
        try:
            while not stopped.wait(0.005):
                progress(0.5)
        finally:
            stopped.set()

    monkeypatch.setattr(dialog, "read_rows", endless)
    shown = ImportDialog(None, text=lines())
    qtbot.addWidget(shown)
    shown.show()
    qtbot.waitUntil(lambda: shown.progress.isVisible() and shown.progress.value() == 500)
    assert not shown.ok.isEnabled()
    shown.cancel.click()
    assert stopped.wait(5)
    assert shown.imported is None


def test_the_keyboard_reaches_named_controls_in_reading_order(user):
    shown = user.open(text=lines())
    names, widget = [], shown.form.reference.column
    while len(names) < 7:
        if widget.isVisible() and isinstance(widget, QComboBox):
            names.append(widget.accessibleName())
        widget = widget.nextInFocusChain()
    assert [name.split()[0] for name in names] == [
        "Column",
        "Meaning",
        "Meaning",
        "Column",
        "Kind",
        "Meaning",
        "Meaning",
    ]
    assert all(each.accessibleName() for kind in (QComboBox, QLineEdit) for each in shown.findChildren(kind))
