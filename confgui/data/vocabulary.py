"""The words that people use for results and for the two sides of a table, in English and Chinese."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from confgui.data.typed import plain


class Side(Enum):
    TEST = auto()
    REFERENCE = auto()


def _any_of(words: str, fragments: str) -> re.Pattern[str]:
    """Whole words of a Latin script, or fragments that may stand anywhere, as Chinese has no spaces."""
    return re.compile(rf"(?<![a-z0-9])(?:{words})(?![a-z0-9])|{fragments}")


_NEGATIVE = _any_of(
    r"neg|negative|negatives|n[eé]gatif|negativo?|no|not|non|without|absent|false|normal|healthy|benign"
    r"|well|controls?|nonreactive|undetected",
    r"阴|陰|无|未|否|非|正常|健康|良性|对照|-\)?$|-ve\b|^(?:n|f|(?:\D+[ _:=])?0(?:\.0+)?)$",
)
_POSITIVE = _any_of(
    r"pos|positive|positives|positif|positivo?|yes|present|true|abnormal|diseased?|ill|sick|malignant"
    r"|cases?|reactive|detected|infected",
    r"阳|陽|有|是|异常|患病|恶性|病例|检出|\+\)?$|\+ve\b|^(?:y|t|(?:\D+[ _:=])?1(?:\.0+)?)$",
)
_NEITHER = _any_of(
    r"equivocal|indeterminate|invalid|inconclusive|borderline|pending|unknown|uninterpretable",
    r"可疑|不确定|无效|灰区|未知",
)
_TOTAL = re.compile(r"(?:grand |row |column )?(?:totals?|sum|all)\b.*|.*(?:合计|总计|总数).*")
_REFERENCE = _any_of(
    # Alone, “gold” and “standard” are as often part of a test's brand name.
    r"ref|reference|gold[ _-]?(?:standard|std)|^(?:gold|standard)(?=\W*(?:pos\w*|neg\w*|[01])?\W*$)"
    r"|truth|actual|observed|obs|disease|diseased|condition|diagnosis|outcome"
    r"|comparator|true (?:class|label|value|pos\w*|neg\w*|[01])|y_?true|y_test",
    r"金标准|参考|参比|实际|真实|病理|诊断",
)
_TEST = _any_of(
    r"test|index|pred|preds|prediction|predictions|predicted|y_?pred|assay|screen|screening|model",
    r"检测|试验|预测|筛查|待评",
)
_USUAL_REFERENCE = re.compile(r"pcr|biops|cultur|histo|patholog|培养|活检|核酸")
# Whose diagnosis is usually the one on trial.
_PROVISIONAL = _any_of(
    r"(?:clinical|ultraso\w+|us|ct|mri|x-?ray|radiolog\w+|ai|initial|provisional|admission|referral|predicted)"
    r"[ _](?:diagnosis|disease|outcome)",
    r"(?:临床|超声|影像|初步|入院)诊断",
)


def _folded(text: str) -> str:
    return plain(text).casefold()


def polarity(label: str) -> bool | None:
    """Whether a label says positive (True) or negative (False), or None if it is unclear."""
    text = _folded(label)
    if _NEITHER.search(text):
        return None
    # "Not detected" and "no disease" hold a positive word too, and "true" may only name the side.
    text = re.sub(r"^true[ :_]+(?=\S)", "", text)
    if _NEGATIVE.search(text):
        return False
    return True if _POSITIVE.search(text) else None


def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(_folded(label)))


def side(labels: Iterable[str]) -> Side | None:
    """The side of a table that these labels name, or None if they name neither or both."""
    named = {_side_of(_folded(label)) for label in labels} - {None}
    return named.pop() if len(named) == 1 else None


def _side_of(text: str) -> Side | None:
    if _PROVISIONAL.search(text):
        return None
    if _REFERENCE.search(text):
        return Side.REFERENCE
    return Side.TEST if _TEST.search(text) and not is_usual_reference(text) else None


def is_usual_reference(label: str) -> bool:
    return bool(_USUAL_REFERENCE.search(_folded(label)))
