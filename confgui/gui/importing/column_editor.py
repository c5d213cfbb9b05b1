"""One column's part of the mapping: which column, what kind of results, and what its values mean."""

from enum import Enum, auto

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from confgui.data import cues
from confgui.data.coding import is_gap
from confgui.data.columns import Use, Value
from confgui.data.headers import abridged, quoted
from confgui.data.mapping import Categories, Score
from confgui.data.meanings import Meaning, guess_meaning
from confgui.data.spelling import key, read_measurement
from confgui.gui.controls import Choice, Label, button, column, panel, row, tool_button
from confgui.gui.importing.order import OrderList
from confgui.gui.importing.values import ValueList, ask_for
from confgui.gui.importing.work import Tally
from confgui.gui.theme import SPACE
from confgui.messages import InputError, Message, msg, tr


class Kind(Enum):
    RESULT = auto()
    MEASUREMENT = auto()
    RATING = auto()
    CLASS = auto()


class Unanswered(InputError):
    """Nothing is wrong, but the user has something still to say."""


class ColumnChoice(Choice[str | None]):
    """One of the file's columns. Where the file is not at hand, the last entry asks for it."""

    changed = Signal()
    file_wanted = Signal()

    def __init__(self, name: str, *, optional: bool = False) -> None:
        super().__init__(name)
        self.name: str | None = None
        self._optional = optional
        self.setPlaceholderText(tr("Choose a column…"))
        self.chosen.connect(self._chosen)

    def offer(self, names: tuple[str, ...], *, partial: bool) -> None:
        options: list[tuple[str | None, str]] = [(None, tr("None"))] if self._optional else []
        options += [(name, name) for name in names]
        self.set_options(options + ([("", tr("Another column…"))] if partial else []))
        self.select(self.name if self.name in names else None)

    def select(self, name: str | None) -> None:
        self.name = name
        self.set_value(name)

    def _chosen(self, name: str | None) -> None:
        if name == "":
            self.select(self.name)
            self.file_wanted.emit()
        elif name != self.name:
            self.name = name
            self.changed.emit()


class ColumnEditor(QWidget):
    changed = Signal()
    removed = Signal()
    swapped = Signal()

    def __init__(self, title: str, *, reference: bool = False, removable: bool = False) -> None:
        super().__init__()
        self._reference = reference
        self._classes = False
        self._shown: tuple[str | None, Kind, Tally] | None = None
        # What the user has said is kept while they look at another column or kind.
        self._said: dict[tuple[str | None, Kind], dict[str, Meaning | None]] = {}
        self.column = ColumnChoice(tr("Column of: {role}", role=title))
        self.kinds = Choice(
            tr("Kind of result"),
            [
                (Kind.RESULT, tr("Positive or negative")),
                (Kind.MEASUREMENT, tr("A measurement")),
                (Kind.RATING, tr("A rating in words")),
            ],
        )
        self.direction: Choice[bool | None] = Choice(
            tr("Direction"),
            [
                (True, tr("Higher values point to the condition")),
                (False, tr("Lower values point to the condition")),
            ],
        )
        self.direction.setPlaceholderText(tr("Which values point to the condition?"))
        self.codes = QLineEdit()
        self.codes.setPlaceholderText(tr("such as 999"))
        self.codes.setAccessibleName(tr("Numbers that mean “not recorded”"))
        self._code_row = panel(row(Label(self.codes.accessibleName(), wrap=False), self.codes))
        self.values = ValueList()
        self.ratings = OrderList(tr("The ratings, from lowest to highest"))
        self.remove = button(tr("Remove"), self.removed.emit, "x")
        self.swap = tool_button(tr("Swap the reference standard and the test"), "repeat-2", self.swapped.emit)
        self.setLayout(
            column(
                row(Label(title, "heading", wrap=False), None, self.remove),
                row(self.column, self.swap, self.kinds),
                self.direction,
                self._code_row,
                self.ratings,
                self.values,
                gap=3 * SPACE // 4,
            )
        )
        self.remove.setVisible(removable)
        self.swap.setVisible(reference)
        self.column.changed.connect(self.forget_column)
        for signal in (self.kinds.chosen, self.direction.chosen, self.codes.textEdited, self.ratings.changed):
            signal.connect(self._edited)
        self.values.changed.connect(self._edited)
        self.forget_column()

    @property
    def kind(self) -> Kind:
        return Kind.CLASS if self._classes else self.kinds.value()

    @property
    def use(self) -> Use:
        return Use.NUMBERS if self.kind is Kind.MEASUREMENT else Use.CATEGORIES

    def tab_stops(self) -> list[QWidget]:
        own: list[QWidget] = [self.column, self.swap, self.kinds, self.remove, self.direction, self.codes]
        return own + self.ratings.tab_stops() + self.values.tab_stops()

    def forget_column(self) -> None:
        """A direction, an order or a code that was stated for one column says nothing of another."""
        self._restored: Score | None = None
        self.direction.set_value(None)
        self.codes.clear()
        self.ratings.restore(())
        self.show_tally([])

    def set_classes(self, classes: bool) -> None:
        self._classes = classes
        self._arrange()

    def restore(self, given: Categories | Score, classes: tuple[str, ...]) -> None:
        self.column.select(given.column)
        self._classes = bool(classes)
        groups = [(Meaning.MISSING, given.missing), (Meaning.LEVEL, classes)]
        if isinstance(given, Score):
            self.kinds.set_value(Kind.RATING if given.ratings else Kind.MEASUREMENT)
            self._restored = given
            self.direction.set_value(given.higher_is_positive)
            self.codes.setText("; ".join(filter(read_measurement, given.missing)))
            self.ratings.restore(given.ratings)
            groups += [
                (Meaning.LEVEL, given.ratings),
                (Meaning.LOWEST, given.lowest),
                (Meaning.HIGHEST, given.highest),
            ]
        else:
            groups += [
                (Meaning.POSITIVE, given.positive),
                (Meaning.NEGATIVE, given.negative),
                (Meaning.INDETERMINATE, given.indeterminate),
            ]
        self._said[given.column, self.kind] = {
            key(text): meaning for meaning, texts in groups for text in texts
        }
        self._arrange()

    def show_tally(self, tally: Tally) -> None:
        shown = (self.column.name, self.kind, tally)
        if shown != self._shown:
            self._shown = shown
            meanings = self._said.setdefault((self.column.name, self.kind), {})
            values = [value for value, _ in tally]
            for value in values:
                if value.key not in meanings:
                    meanings[value.key] = self._suggestion(value, values)
            self.values.show_values(tally, meanings, self._options())
        self._arrange()

    def question(self) -> Message | None:
        """What the user has still to say."""
        name = self.column.name
        if unknown := _first_few(self.values.having(None)):
            if self.kind is Kind.MEASUREMENT:
                return msg(
                    "“{column}” holds text: {values}. If that is a result, such as “not detected”, say "
                    "whether it is below or above every number. Otherwise mark it as not recorded.",
                    column=name,
                    values=unknown,
                )
            return msg("Choose what each value of “{column}” means: {values}.", column=name, values=unknown)
        if self.kind in (Kind.MEASUREMENT, Kind.RATING) and self.direction.currentIndex() < 0:
            return msg(
                "Say whether higher or lower values of “{column}” point to the condition.", column=name
            )
        if self.kind is Kind.RATING and not self.ratings.names():
            return msg("“{column}” has no ratings. Choose another column.", column=name)
        if self.kind is Kind.RATING and not self.ratings.right.isChecked():
            return msg("Put the ratings of “{column}” in order, or tick “This order is right”.", column=name)
        return None

    def mapped(self) -> Categories | Score:
        if self.kind in (Kind.RESULT, Kind.CLASS):
            return self.categories()
        name, higher, missing = (
            self.column.name or "",
            bool(self.direction.value()),
            self._texts(Meaning.MISSING),
        )
        if self.kind is Kind.RATING:
            return Score(name, higher, self.ratings.names(), missing)
        codes = self.codes.text().replace(", ", " ").replace(";", " ").split()
        if wrong := [code for code in codes if not read_measurement(code)]:
            raise InputError(
                msg("{values} is not a number. Type codes like 999; -1.", values=quoted(wrong[:1]))
            )
        # The command line can name a labelled number, which is not among the values listed here.
        listed, old = {value.key for value, _ in self.values.tally}, self._restored or Score(name, higher)
        lowest, highest, unrecorded = (
            tuple(text for text in texts if key(text) not in listed and not read_measurement(text))
            for texts in (old.lowest, old.highest, old.missing)
        )
        return Score(
            name,
            higher,
            (),
            (*missing, *unrecorded, *codes),
            (*self._texts(Meaning.LOWEST), *lowest),
            (*self._texts(Meaning.HIGHEST), *highest),
        )

    def categories(self) -> Categories:
        meanings = (Meaning.POSITIVE, Meaning.NEGATIVE, Meaning.INDETERMINATE, Meaning.MISSING)
        return Categories(self.column.name or "", *map(self._texts, meanings))

    def _texts(self, meaning: Meaning) -> tuple[str, ...]:
        return tuple(value.text for value in self.values.having(meaning))

    def _suggestion(self, value: Value, values: list[Value]) -> Meaning | None:
        if self.kind is Kind.RESULT:
            return guess_meaning(value, values, reference=self._reference)
        if is_gap(value) or cues.is_not_recorded(value.key):
            return Meaning.MISSING
        return None if self.kind is Kind.MEASUREMENT else Meaning.LEVEL

    def _options(self) -> list[tuple[Meaning, str]]:
        options = {
            Kind.RESULT: [
                (Meaning.POSITIVE, tr("Positive")),
                (Meaning.NEGATIVE, tr("Negative")),
                (Meaning.INDETERMINATE, tr("Indeterminate")),
            ],
            Kind.MEASUREMENT: [
                (Meaning.LOWEST, tr("Below every number")),
                (Meaning.HIGHEST, tr("Above every number")),
            ],
            Kind.RATING: [(Meaning.LEVEL, tr("A rating"))],
            Kind.CLASS: [(Meaning.LEVEL, tr("A class"))],
        }[self.kind]
        if self._reference and self.kind is Kind.RESULT:
            options = [
                (Meaning.POSITIVE, tr("Condition present")),
                (Meaning.NEGATIVE, tr("Condition absent")),
            ]
        return [*options, (Meaning.MISSING, tr("Not recorded"))]

    def _arrange(self) -> None:
        self.kinds.setVisible(not self._reference and not self._classes)
        self.direction.setVisible(self.kind in (Kind.MEASUREMENT, Kind.RATING))
        ask_for(self.direction)
        self._code_row.setVisible(self.kind is Kind.MEASUREMENT)
        self.ratings.setVisible(self.kind is Kind.RATING)
        if self.kind is Kind.RATING and self.values.tally and self._shown and self._shown[1] is Kind.RATING:
            self.ratings.offer(self.values.having(Meaning.LEVEL))

    def _edited(self) -> None:
        if self._shown and self._shown[1] is not self.kind:
            self.show_tally([])
        self._arrange()
        self.changed.emit()


def _first_few(values: list[Value]) -> Message | None:
    return (
        abridged([msg("“{text}”", text=value.text[:40]) for value in values[:3]], len(values))
        if values
        else None
    )
