"""The words that change when the comparator is not a reference standard, and a few shared phrases."""

from dataclasses import dataclass

from confgui.analyses.results import Goal, ScoreResults, Verdict
from confgui.analyses.tables import rates
from confgui.core.measure import Measure
from confgui.core.sweep import Cutoff
from confgui.messages import current_language, tr
from confgui.report.numbers import result_words, setting
from confgui.study.settings import Settings


@dataclass(frozen=True)
class Terms:
    sensitivity: str
    specificity: str
    present: str
    absent: str
    cells: tuple[tuple[str, str], tuple[str, str]]


def terms(settings: Settings) -> Terms:
    sensitivity, specificity = map(short_name, rates(settings))
    if settings.comparator:
        cells = (tr("both positive"), tr("test only")), (tr("comparator only"), tr("both negative"))
        return Terms(sensitivity, specificity, tr("Comparator positive"), tr("Comparator negative"), cells)
    cells = (tr("true positive"), tr("false positive")), (tr("false negative"), tr("true negative"))
    return Terms(sensitivity, specificity, tr("With the condition"), tr("Without the condition"), cells)


def short_name(measure: Measure) -> str:
    return str(measure.short_name or measure.name)


def mid_sentence(name: str) -> str:
    """Without its capital, unless it is an abbreviation or a person's name."""
    first_word = name.split()[0].rstrip(",")
    keep = (
        current_language() != "en"
        or not first_word[1:].islower()
        or first_word.endswith("'s")
        or first_word == "Matthews"
    )
    return name if keep else name[0].lower() + name[1:]


def interval_heading(settings: Settings) -> str:
    return tr("{level} CI", level=setting(settings.confidence.level))


def cutoff_words(cutoff: Cutoff, score: ScoreResults) -> str:
    value = result_words(cutoff.value, score)
    return {
        ">=": tr("at least {value}", value=value),
        ">": tr("above {value}", value=value),
        "<=": tr("at most {value}", value=value),
        "<": tr("below {value}", value=value),
    }[cutoff.operator]


def verdict_words(goal: Goal) -> str:
    return {
        Verdict.MET: tr("met"),
        Verdict.NOT_MET: tr("not met"),
        Verdict.UNDECIDED: tr("too few samples to tell"),
        Verdict.WITHHELD: tr("not judged, as the cut-off was chosen from these data"),
    }[goal.verdict]


def sentences(parts: list[str]) -> str:
    """Sentences in a row. Chinese puts no space after its full stop."""
    return "".join(part if part.endswith("。") else f"{part} " for part in parts if part).strip()


def clause(text: object) -> str:
    """A reason, as a sentence of its own."""
    words = str(text)
    return tr("{sentence}.", sentence=words[:1].upper() + words[1:])
