import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from confgui.core.cutoffs import Purpose
from confgui.gui import launch
from confgui.gui.recovery import abandoned, recovery_root
from confgui.gui.study_files import recent_files
from confgui.study.cutoffs import TypedCutoff
from confgui.study.file import open_study, save_study
from tests.studies import breast_masses, counts, patients

Button = QMessageBox.StandardButton

TYPE_THEN_WAIT = """
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from confgui.gui.launch import prepare_application
from confgui.gui.recovery import recovery_root
from confgui.gui.window import MainWindow
from confgui.study.inputs import TypedTable
from confgui.study.model import Study

application = prepare_application()
window = MainWindow()
window.show()
window.document.load(Study(TypedTable((("", "30"), ("1", "60")))))
QTest.keyClicks(window.table.grid, "9")
while not list(recovery_root().glob("*/study.confgui")):
    QTest.qWait(50)
print("kept", flush=True)
application.exec()
"""


def answers(monkeypatch, button):
    asked = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: asked.append(box.text()) or button)
    return asked


def test_save_takes_the_half_typed_cell_and_clears_the_mark(user, tmp_path):
    user.will_save_to(tmp_path / "study")
    user.type("9\t30\t1\t60")
    assert user.window.isWindowModified()
    user.press("Ctrl+S")
    assert open_study(tmp_path / "study.confgui") == counts()
    assert not user.window.isWindowModified() and recent_files() == [(tmp_path / "study.confgui").resolve()]


def test_a_file_changed_elsewhere_is_not_overwritten_unasked(user, tmp_path, monkeypatch):
    path = tmp_path / "study.confgui"
    save_study(counts(), path)
    user.window.files.open(path)
    user.settle()
    save_study(counts(title="From the other window"), path)
    asked = answers(monkeypatch, Button.No)
    user.will_save_to(tmp_path / "mine.confgui")
    user.press("Ctrl+S")
    assert "changed elsewhere" in asked[0] and open_study(path).settings.title
    assert open_study(tmp_path / "mine.confgui") == counts()


def test_a_name_or_a_cut_off_does_not_pass_to_another_column():
    rule = TypedCutoff("mean radius", Purpose.RULE_OUT, target="99")
    study = breast_masses(test_name="Radius", reference_name="Biopsy", cutoffs=(rule,))
    other = study.remapped(breast_masses("mean texture").input)
    assert (other.test_names, other.reference_name) == (("mean texture",), "Biopsy")
    assert other.settings.cutoff_of("mean texture").target == "99"


def test_save_says_when_it_holds_patient_rows(user, tmp_path):
    user.open(patients(tmp_path))
    user.will_save_to(tmp_path / "study.confgui")
    user.command("save")
    assert "patient rows" in user.window.statusBar().currentMessage()


@pytest.mark.parametrize("command", ["close", "example 0"])
def test_unsaved_work_is_not_dropped_unasked(user, monkeypatch, command):
    user.type("7")
    asked = answers(monkeypatch, Button.Cancel)
    user.command(command)
    assert asked and user.window.isVisible() and user.grid()[0][0] == "7"


def test_a_save_that_fails_keeps_the_window_open(user, monkeypatch, tmp_path):
    user.type("7")
    answers(monkeypatch, Button.Save)
    user.will_save_to(tmp_path / "absent" / "study.confgui")
    user.command("close")
    assert user.window.isVisible() and user.window.isWindowModified()


def test_a_damaged_study_gives_a_message_and_loses_nothing(user, tmp_path):
    user.type("7")
    (tmp_path / "study.confgui").write_text("not a study")
    user.window.files.open(tmp_path / "study.confgui")
    user.settle()
    assert "damaged" in QApplication.activeModalWidget().text() and user.grid()[0][0] == "7"


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    user.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    user.settle()
    user.settle()


def test_a_dropped_study_opens(user, tmp_path):
    save_study(counts(), tmp_path / "study.confgui")
    drop(user, tmp_path / "study.confgui")
    assert user.headlines()[1] == "66.7%" and "study.confgui" in user.window.windowTitle()


def test_a_dropped_file_is_imported_once_confirmed(user, tmp_path):
    patients(tmp_path)
    drop(user, tmp_path / "ward.csv")
    dialog = QApplication.activeModalWidget()
    user.qtbot.waitUntil(dialog.ok.isEnabled)
    user.click(dialog.ok)
    assert user.grid()[0] == ["3", "1", "4"] and user.window.isWindowModified()


def test_keeping_unsaved_work_keeps_the_mapping_too(user, tmp_path, monkeypatch):
    user.type("9\t30")
    patients(tmp_path)
    drop(user, tmp_path / "ward.csv")
    dialog = QApplication.activeModalWidget()
    user.qtbot.waitUntil(dialog.ok.isEnabled)
    answers(monkeypatch, Button.Cancel)
    user.click(dialog.ok)
    assert user.grid()[0][:2] == ["9", "30"] and QApplication.activeModalWidget() is dialog
    answers(monkeypatch, Button.Discard)
    user.click(dialog.ok)
    assert user.grid()[0] == ["3", "1", "4"]


def test_an_imported_score_leads_to_its_cut_offs_purpose(user):
    user.paste("ill\tmarker\n" + "".join(f"{'yes' if n % 3 else 'no'}\t{n}.5\n" for n in range(30)))
    dialog = QApplication.activeModalWidget()
    user.qtbot.waitUntil(lambda: "higher or lower" in dialog.outcome.question.text())
    user.choose(dialog.form.tests[0].direction, True)
    user.qtbot.waitUntil(dialog.ok.isEnabled)
    user.click(dialog.ok)
    assert user.window.focusWidget() is user.table.cutoff.purpose


def test_work_survives_a_kill(user, monkeypatch):
    with subprocess.Popen([sys.executable, "-c", TYPE_THEN_WAIT], stdout=subprocess.PIPE, text=True) as child:
        said = child.stdout.readline()
        while_alive = list(abandoned())
        child.kill()
    assert said == "kept\n" and while_alive == []
    answers(monkeypatch, Button.Yes)
    (slot,) = abandoned()
    launch.offer_recovery(user.window, slot)
    user.settle()
    assert user.document.study == counts() and user.window.isWindowModified()


def test_recovery_files_are_private_separate_and_removed_on_a_clean_exit(user, tmp_path, monkeypatch):
    user.document.load(patients(tmp_path), unsaved=True)
    other = user.window.window_for(counts(), unsaved=True)
    for window in (user.window, other):
        window.recovery.flush()
    (rows,) = recovery_root().glob("*/rows.confgui")
    written = rows.stat().st_ino
    user.document.set(title="Ward")
    user.window.recovery.flush()
    assert rows.stat().st_ino == written and len(list(recovery_root().iterdir())) == 2
    assert os.name == "nt" or not any(path.stat().st_mode & 0o077 for path in (rows, rows.parent))
    answers(monkeypatch, Button.Discard)
    assert other.close() and user.window.close()
    assert list(recovery_root().iterdir()) == []


def test_an_unexpected_error_shows_a_message_and_keeps_the_study(user, capsys):
    user.open(counts())
    launch.report_unexpected(RuntimeError, RuntimeError("<boom>"), None)
    (box,) = user.window.findChildren(QMessageBox)
    assert "<boom>" in box.detailedText() and user.document.study == counts()
