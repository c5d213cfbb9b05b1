"""Opening, importing and saving for one window, without ever dropping unsaved work unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from confgui.data.blocks import Block
from confgui.data.cases import Cases
from confgui.data.source import EXTENSIONS
from confgui.gui.controls import preferences
from confgui.gui.dialogs import ask_about_unsaved, ask_what_to_open, ask_where_to_save, confirm
from confgui.gui.document import Document
from confgui.gui.examples import Example
from confgui.gui.inputs.grid_model import edit_table
from confgui.gui.jobs import Jobs
from confgui.messages import tr
from confgui.report.builder import report_title
from confgui.study.inputs import TypedTable
from confgui.study.model import SUFFIX, Study
from confgui.study.settings import Settings

_MOST_RECENT = 8
_DATA_FILES = " ".join(f"*{ending}" for ending in EXTENSIONS)


def recent_files() -> list[Path]:
    stored = preferences().value("recent", [], list)
    return [Path(name) for name in stored] if isinstance(stored, list) else []


def set_recent_files(paths: list[Path]) -> None:
    preferences().setValue("recent", [str(path) for path in dict.fromkeys(paths)][:_MOST_RECENT])


class StudyFiles:
    def __init__(
        self, window: QWidget, document: Document, jobs: Jobs, after_import: Callable[[], None]
    ) -> None:
        self._window, self._document, self._jobs = window, document, jobs
        self._after_import = after_import

    def may_discard(self) -> bool:
        """Whether the study can be replaced: it is saved, or the user has let it go."""
        self._jobs.wait()
        if not self._document.modified:
            return True
        answer = ask_about_unsaved(self._window, holds_rows=self._document.cases is not None)
        if answer == QMessageBox.StandardButton.Save:
            self.save()
            self._jobs.wait()
            return not self._document.modified
        return answer == QMessageBox.StandardButton.Discard

    def choose_study(self) -> None:
        filters = [f"{tr('Studies and data')} (*{SUFFIX} {_DATA_FILES})", f"{tr('Studies')} (*{SUFFIX})"]
        if path := ask_what_to_open(self._window, tr("Open"), filters):
            self.open(path)

    def choose_data(self) -> None:
        if path := ask_what_to_open(self._window, tr("Import"), [f"{tr('Data')} ({_DATA_FILES})"]):
            self.open(path)

    def open(self, path: Path) -> None:
        """A saved study, or data to import."""
        if path.suffix.lower() != SUFFIX:
            self._import(self._start_from, path=path)
            return
        from confgui.study.file import open_study

        self._jobs.run(partial(open_study, path), partial(self._replace, path=path))

    def open_example(self, example: Example) -> None:
        self._jobs.run(example.study, self._replace)

    def import_text(self, text: str) -> None:
        self._import(self._start_from, text=text)

    def change_mapping(self) -> None:
        self._import(self._carry_on_with, cases=self._document.cases, path=self._document.source_path)

    def save(self) -> None:
        self._jobs.wait()
        path = self._document.path
        question = tr(
            "The file has been changed elsewhere since you opened it. "
            "Replace it? No lets you save under another name."
        )
        if path and (not self._document.changed_elsewhere or confirm(self._window, question)):
            self._save_to(path)
        else:
            self.save_as()

    def save_as(self) -> None:
        document = self._document
        title = tr("Save the study, with its patient rows") if document.cases else tr("Save the study")
        suggested = document.path.stem if document.path else report_title(document.study)
        if path := ask_where_to_save(self._window, title, suggested, {SUFFIX: tr("Studies")}):
            self._save_to(path)

    def _save_to(self, path: Path) -> None:
        from confgui.study.file import save_study

        study = self._document.study

        def saved(_: object) -> None:
            self._document.mark_saved(study, path)
            set_recent_files([path.resolve(), *recent_files()])

        done = tr("Saved {name}.", name=path.name)
        if self._document.cases:
            done += " " + tr("It holds the patient rows of the columns in use, and no other column.")
        self._jobs.run(partial(save_study, study, path), saved, done)

    def _replace(
        self, study: Study, path: Path | None = None, *, unsaved: bool = False, source: Path | None = None
    ) -> bool:
        """False if the user keeps the study that they have."""
        # Asked only now, so that a file that cannot be read costs nothing.
        before = self._document.on_disk
        if not self.may_discard():
            return False
        if path and path == self._document.path and self._document.on_disk is not before:
            return False  # the user has just saved over what was read
        self._document.source_path = source
        self._document.load(study, path, unsaved=unsaved)
        if path:
            set_recent_files([path.resolve(), *recent_files()])
        return True

    def _import(self, then: Callable[[Cases | Block, Path | None], bool], **source: Any) -> None:
        from confgui.gui.importing.dialog import ImportDialog

        dialog = ImportDialog(self._window, **source)

        def finished(accepted: int) -> None:
            if accepted and dialog.imported and not then(dialog.imported, dialog.path):
                QTimer.singleShot(0, dialog, dialog.open)  # the mapping was work too
            else:
                QTimer.singleShot(0, dialog, dialog.deleteLater)

        dialog.finished.connect(finished)
        dialog.open()

    def _start_from(self, imported: Cases | Block, source: Path | None) -> bool:
        """New data keep the options, but not the names and notes of what was there before."""
        data, current = (
            TypedTable.from_block(imported) if isinstance(imported, Block) else imported,
            self._document.study,
        )
        study = Study(
            data, Settings(confidence=current.settings.confidence, display=current.settings.display)
        )
        if isinstance(current.input, TypedTable) and current.input.is_blank and not self._document.path:
            self._document.source_path = source
            self._document.edit(
                study.with_settings(
                    comparator=current.settings.comparator, case_control=current.settings.case_control
                )
            )
        elif not self._replace(study, unsaved=True, source=source):
            return False
        self._after_import()
        return True

    def _carry_on_with(self, imported: Cases | Block, source: Path | None) -> bool:
        self._document.source_path = source
        if isinstance(imported, Block):
            edit_table(self._document, TypedTable.from_block(imported))
        else:
            self._document.edit(self._document.study.remapped(imported))
        return True
