"""Suggesting what a value means. A wrong suggestion is easily accepted, so any doubt leaves it open."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from confgui.data import cues
from confgui.data.coding import is_gap
from confgui.data.columns import Value
from confgui.data.spelling import plain_number
from confgui.data.vocabulary import polarity

# These describe a disease, and deny none: “gram-negative bacteraemia”, “well differentiated”. And whether
# resistance or susceptibility is the positive result depends on the question.
_DESCRIPTIVE = re.compile(
    r"\b(?:well|negative|normal)[ -](?!for\b|result|test)[a-z]|positive control"
    r"|\bgram\b|susceptible|sensitive"
)
_DENIALS = ("no ", "not ", "non-", "non ", "无", "非")  # "No MI" tells that "MI" is the positive one
_DENIED = re.compile(r"(?:\b(?:not?|without) |\bnon[ -]|^非)(.+)")
_FINDING = re.compile(
    r"growth|evidence|signs?\b|seen|found|isolated|identified|amplif|abnormalit|cancer|tumou?r|malignan"
    r"|infection|lesion|patholog"
)


class Meaning(Enum):
    POSITIVE = auto()
    NEGATIVE = auto()
    INDETERMINATE = auto()
    MISSING = auto()
    LEVEL = auto()  # a class, or a step of a rating scale
    LOWEST = auto()  # among measurements
    HIGHEST = auto()


def guess_meaning(value: Value, others: Sequence[Value], *, reference: bool) -> Meaning | None:
    """None where only the user can say."""
    if is_gap(value) or cues.is_not_recorded(value.key):
        return Meaning.MISSING
    if cues.is_indeterminate(value.key):
        return None if reference else Meaning.INDETERMINATE
    spellings = {other.key for other in others}
    if _is_a_code(value.key, spellings):
        return None
    if spellings & {f"{denial}{value.key}" for denial in _DENIALS} and not _DESCRIPTIVE.search(value.key):
        return Meaning.POSITIVE
    return {True: Meaning.POSITIVE, False: Meaning.NEGATIVE, None: None}[_polarity(value.key, spellings)]


def _is_a_code(spelled: str, spellings: set[str]) -> bool:
    """Whether the value only looks like a yes or a no."""
    if plain_number(spelled) is not None:  # where the codes are 1 and 2, 1 is as often “no” as “yes”
        return spelled not in ("0", "1") or ("2" in spellings and "0" not in spellings)
    if cues.is_dash(spelled):  # beside “negative”, a dash is a gap
        return any(polarity(other) is False and other[-1].isalnum() for other in spellings)
    # Beside “BI-RADS 2”, “BI-RADS 1” is a grade.
    stem = re.fullmatch(r"(\D+)[01]", spelled)
    if stem is None or polarity(stem[1]) is not None:
        return False
    return any(re.match(f"{re.escape(stem[1])}[2-9]", other) for other in spellings)


def _polarity(spelled: str, spellings: set[str]) -> bool | None:
    """The polarity of a value, where a negative word in it may belong to a remark or a disease's name."""
    main = re.sub(r" ?\(.*\)", "", spelled)
    if polarity(main) is None:
        main = spelled
    if _DESCRIPTIVE.search(main) or polarity(main) is None:
        return None
    if polarity(main):
        return True
    denied = _DENIED.search(main)
    if denied and not (denied[1] in spellings or polarity(denied[1]) or _FINDING.search(denied[1])):
        # “Not enough sample” denies no finding, so only the words before the denial can tell.
        return False if polarity(main[: denied.start()].rstrip(" -")) is False else None
    # A positive word that nothing denies: “A positive, B negative”.
    undenied = re.sub(r"(?:\b(?:not?|without|for) |\bnon[ -])[^,;/]+", "", main)
    words = re.findall(r"[a-z]+", undenied)
    return None if any(len(word) > 1 and word != "true" and polarity(word) for word in words) else False
