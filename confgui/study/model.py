"""A study: one input and its settings. An edit makes a new one."""

from dataclasses import dataclass, field, replace
from typing import Any

from confgui.data.cases import Cases
from confgui.data.vocabulary import polarity
from confgui.messages import tr
from confgui.study.cutoffs import TypedCutoff
from confgui.study.inputs import Plan, Published, Shape, TypedTable
from confgui.study.settings import Settings

SUFFIX = ".confgui"

Input = TypedTable | Cases | Plan | Published


@dataclass(frozen=True)
class Study:
    input: Input = field(default_factory=TypedTable)
    settings: Settings = field(default_factory=Settings)

    def with_input(self, new: Input) -> "Study":
        return Study(new, replace(self.settings, against_rest=None))

    def remapped(self, new: Cases) -> "Study":
        """With other columns of the same file. A name or a cut-off's value stays with its column."""
        study = self.with_input(new)
        if not isinstance(old := self.input, Cases):
            return study
        before, after = ([test.name for test in cases.sample.tests] for cases in (old, new))
        if old.reference_name != new.reference_name:
            study = study.with_settings(reference_name="")
        if before == after:
            return study
        settings, first = replace(study.settings, test_name=""), self.settings.cutoff_of(before[0])
        for name in after if first.has_target else ():
            if name not in before:
                settings = settings.with_cutoff(TypedCutoff(name, first.purpose, target=first.target))
        return Study(new, settings)

    def with_settings(self, **changes: Any) -> "Study":
        return Study(self.input, replace(self.settings, **changes))

    @property
    def test_names(self) -> tuple[str, ...]:
        typed = self.settings.test_name.strip()
        if isinstance(self.input, Cases):
            columns = tuple(test.name for test in self.input.sample.tests)
            return (typed,) if typed and len(columns) == 1 else columns
        if isinstance(self.input, TypedTable) and self.input.shape is Shape.PAIRED:
            return (typed or tr("Test A"), self.settings.second_test_name.strip() or tr("Test B"))
        return (typed or tr("Test"),)

    @property
    def reference_results(self) -> tuple[str, str]:
        """What to call the two columns. Where “absent” is the condition, “positive” would mislead."""
        if isinstance(self.input, Cases):
            given = self.input.mapping.reference
            if given.positive and all(polarity(value) is False for value in given.positive):
                return given.positive[0], given.negative[0] if len(given.negative) == 1 else tr("other")
        return tr("positive"), tr("negative")

    @property
    def reference_name(self) -> str:
        if typed := self.settings.reference_name.strip():
            return typed
        if isinstance(self.input, Cases):
            return self.input.reference_name
        return tr("Comparator") if self.settings.comparator else tr("Reference")
