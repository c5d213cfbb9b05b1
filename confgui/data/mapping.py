"""Which columns to use, and what their values mean."""

from dataclasses import dataclass, replace

from confgui.core.table import MAX_CLASSES
from confgui.data.columns import Use
from confgui.data.spelling import fold, key
from confgui.messages import InputError, msg


@dataclass(frozen=True)
class Categories:
    """A column of results. For the reference standard, positive means that the condition is present.

    With no negative value given, the one value left over is negative.
    """

    column: str
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    indeterminate: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_one_meaning(self.positive, self.negative, self.indeterminate, self.missing)


@dataclass(frozen=True)
class Score:
    """A column of measurements or, with `ratings` from lowest to highest, of worded ratings."""

    column: str
    higher_is_positive: bool
    ratings: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    lowest: tuple[str, ...] = ()  # words among the measurements that are below every number: “Not detected”
    highest: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_one_meaning(*((rating,) for rating in self.ratings), self.missing, self.lowest, self.highest)


@dataclass(frozen=True)
class Mapping:
    reference: Categories
    tests: tuple[Categories | Score, ...]
    classes: tuple[str, ...] = ()  # in order, in place of positive and negative
    ordered: bool = False  # with no classes given, numeric codes give them
    missing: tuple[str, ...] = ()  # in the columns of counts and of groups
    count: str | None = None
    group: str | None = None
    patient: str | None = None
    one_per_patient: bool = False

    def __post_init__(self) -> None:
        if not self.tests:
            raise InputError(msg("Choose the column that holds the test's results."))
        if (self.classes or self.ordered) and any(isinstance(test, Score) for test in self.tests):
            raise InputError(
                msg("A score needs a reference that is present or absent. Say which values mean present.")
            )
        if len(self.classes) == 1 or len(self.classes) > MAX_CLASSES:
            raise InputError(msg("Give from 2 to {limit} classes.", limit=MAX_CLASSES))
        _check_one_meaning(*((name,) for name in self.classes), self.reference.missing)
        if self.one_per_patient and self.patient is None:
            raise InputError(msg("To keep one row for each patient, choose the column of patient IDs."))

    def columns(self) -> list[tuple[str, Use]]:
        """What to read, the reference standard first."""
        columns = [(self.reference.column, Use.CATEGORIES)]
        columns += [
            (test.column, Use.NUMBERS if isinstance(test, Score) else Use.CATEGORIES) for test in self.tests
        ]
        others = (self.count, Use.COUNTS), (self.group, Use.CATEGORIES), (self.patient, Use.IDENTIFIERS)
        return columns + [(name, use) for name, use in others if name is not None]

    def spelled_as(self, names: list[str]) -> "Mapping":
        """The same mapping with the file's own spelling of each column's name."""
        spellings = {fold(name): name for name in names}

        def own(name: str) -> str:
            return spellings.get(fold(name), name)

        return replace(
            self,
            reference=replace(self.reference, column=own(self.reference.column)),
            tests=tuple(replace(test, column=own(test.column)) for test in self.tests),
            count=self.count and own(self.count),
            group=self.group and own(self.group),
            patient=self.patient and own(self.patient),
        )


def _check_one_meaning(*meanings: tuple[str, ...]) -> None:
    seen: dict[str, int] = {}
    for meaning, values in enumerate(meanings):
        for value in values:
            if seen.setdefault(key(value), meaning) != meaning:
                raise InputError(msg("“{value}” is given two meanings. Give it one.", value=value))
