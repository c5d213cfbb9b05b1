"""The cut-off as one shared state, which the chart, the slider, the field and the table all move."""

from dataclasses import replace
from typing import Any

from confgui.analyses.scores import sweep_of
from confgui.core.cutoffs import Purpose
from confgui.core.limits import stated_cutoff
from confgui.data.sample import ScoreTest
from confgui.gui.document import Document
from confgui.report.numbers import result_words
from confgui.study.cutoffs import TypedCutoff
from confgui.study.model import Study


def shown_score(document: Document) -> ScoreTest | None:
    test = document.cases.sample.tests[document.shown] if document.cases else None
    return test if isinstance(test, ScoreTest) else None


def typed_cutoff(document: Document) -> TypedCutoff:
    score = shown_score(document)
    return document.study.settings.cutoff_of(score.name if score else "")


def with_cutoff(document: Document, **changes: Any) -> Study:
    study = document.study
    return Study(study.input, study.settings.with_cutoff(replace(typed_cutoff(document), **changes)))


def pick_cutoff(document: Document, index: int, gesture: str = "") -> None:
    """Move to an observed value. That is choosing from the data, whatever the cut-off was for before."""
    score, cases = shown_score(document), document.cases
    if score and cases:
        counts = sweep_of(cases.sample, document.shown)
        cutoff = stated_cutoff(counts, min(max(index, 0), len(counts) - 1), score.limits)
        picked = with_cutoff(
            document,
            purpose=Purpose.PICKED,
            value=result_words(cutoff.value, score),
            inclusive=cutoff.inclusive,
        )
        document.edit(picked, gesture)
