"""What a cell that is not a result looks like. Each function takes the cell's `spelling.key`."""

import re

_INDETERMINATE = re.compile(
    r"equivo|équivo|invalid|indet|indét|inconcl|borderline|uncertain|unclear|unsure|doubtful|douteux|"
    r"intermediate|uninterpretable|unreadable|unsatisfactory|inadequate|insufficient|ambiguous|"
    r"gr[ae]y ?zone|no[nt][ -]?(?:diagnostic|evaluable|interpretable)|unevaluable|contaminated|"
    r"grenzwertig|fraglich|ungültig|undetermined|not determined|unresolved|"
    r"^(?:\+/?-|±|ind|inv|eq|equiv|qns|fail(?:ed|ure)?|error|void|maybe|inhibited|repeat|retest)$|"
    r"可疑|不确定|无效|灰区|临界|疑似|无法判|判定不能|保留|сомнит"
)
_NOT_RECORDED = re.compile(
    r"pending|awaiting|awaited|unknown|missing|refused|declined|cancell?ed|ha?emoly[sz]ed|"
    r"^(?:\w+ )?not (?:done|tested|recorded|available|performed|known|applicable|run|assessed|collected|"
    r"received|requested|ordered|taken|sent|processed|reported|stated|measured|suitable)|"
    r"^no (?:result|data|sample|specimen|swab|test|consent)|"
    r"^(?:unavailable|to follow|tnp|nt|(?:sample |specimen )?rejected)$|"
    r"^(?:n[/.]a\.?|nan|<na>|null|unk|tb[cd]|lost|untested|\?+|\.+|--+|—+|-?999+|-99?|99)$|"
    r"未做|未查|未测|未检测|未知|不详|缺失|待定|待查|待回报"
)
# Excel translates its errors, but keeps their shape: #VALUE!, #WAARDE!, #¿NOMBRE?
_ERROR_CELL = re.compile(r"#(?:n/[abd]|nv|н/д|getting_data|[¡¿]?[^\W\d]{3,}(?:/0)?[!?])|err:5\d\d")
_TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?|column )?totals?|totale|totaux|totaal|sum|summe|somme|suma|gesamt|insgesamt|"
    r"grand (?:average|count|max|min)|total g[eé]n[eé]ral|gesamtergebnis|"
    r"итого|всего|合计|总计|小计|总数|合計|総計|總計|합계|총계)(?: ?\(.*\)| positives?| n)? ?[:=]?"
)
_SUBTOTAL = re.compile(r"(.+) (?:total|count|sum|average|result|ergebnis|汇总|计数|集計)")
_STATISTIC = re.compile(
    r"(?:mean|average|median|sd|min|max|minimum|maximum|count|%|sensitivity|specificity|ppv|npv|accuracy|"
    r"prevalence|平均值?|均值|中位数|标准差|灵敏度|敏感度|特异度):?"
)
_SUMMARY = re.compile(r"(?:total .*|all|overall|n):?")
_NOTE = re.compile(
    r"[*#†‡※]|```|\(\d+ rows?\b|(?:printed|exported|generated) (?:by|on|at)\b|"
    r"(?:notes?|source|key|legend|abbreviations?|nb|注|备注|说明|来源) ?:"
)
_ID_NAME = re.compile(
    r"id\b|\b(?:no?|nr|num|number|row|index|mrn|case|patient|subject|sample|specimen|record)\b|#|号"
)
_RULE = re.compile(r":?[-=_][-=_+]{2,}:?")
_UNIT = re.compile(r"[(\[].*[^\W\d].*[)\]]|\w{1,5}/[mdμun]?[lg]|\(?%\)?|[mc]m|[km]g|mmhg|years?|days?|units?")


def is_indeterminate(spelled: str) -> bool:
    return bool(_INDETERMINATE.search(spelled))


def is_not_recorded(spelled: str) -> bool:
    return bool(_NOT_RECORDED.search(spelled))


def is_unclear(spelled: str) -> bool:
    """Like the label of a cross-table's third row, after the test's name or alone."""
    return any(is_indeterminate(text) or is_not_recorded(text) for text in (spelled, *spelled.split()[-1:]))


def is_undetected(spelled: str) -> bool:
    return bool(re.search(r"undet|not[ -]?detect|^no (?:ct|amp)|未检出", spelled))


def is_nothing_found(spelled: str) -> bool:
    return is_undetected(spelled) or bool(re.search(r"no[nt][ -]?react|^neg|^no growth|阴性", spelled))


def is_error_cell(spelled: str) -> bool:
    return bool(_ERROR_CELL.fullmatch(spelled))


def is_total(spelled: str) -> bool:
    """The whole cell must say so: among patients, “ALL” and “total knee” are not totals."""
    return bool(_TOTAL.fullmatch(spelled))


def is_summary(spelled: str) -> bool:
    """Like a total, but it could also be a name or a result: `Max`, `N`."""
    return is_statistic(spelled) or bool(_SUMMARY.fullmatch(spelled))


def is_margin(spelled: str) -> bool:
    """Like the label of a table's margin: `Total`, `All sites`. Only its counts can confirm it."""
    return is_total(spelled) or bool(re.fullmatch(r"all(?: \w+s)?|overall|全部", spelled))


def is_statistic(spelled: str) -> bool:
    return bool(_STATISTIC.fullmatch(spelled))


def subtotalled(spelled: str) -> str | None:
    """The group in a label that a spreadsheet's Subtotal command writes, such as `Ward A Total`."""
    found = _SUBTOTAL.fullmatch(spelled)
    return found[1] if found else None


def names_an_id(spelled: str) -> bool:
    return not spelled or bool(_ID_NAME.search(spelled))


def names_units(spelled: str) -> bool:
    return bool(re.search(r"(?<![a-z])(?:units?|uom|einheit|unité)$|单位$", spelled))


def is_dash(spelled: str) -> bool:
    return spelled in ("-", "—")


def is_rule(spelled: str) -> bool:
    return bool(_RULE.fullmatch(spelled))


def starts_note(spelled: str) -> bool:
    return bool(_NOTE.match(spelled))


def is_unit(spelled: str) -> bool:
    return bool(_UNIT.fullmatch(spelled))
