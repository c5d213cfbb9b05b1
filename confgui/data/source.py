"""Where rows came from, and how the file was read."""

from dataclasses import dataclass

from confgui.messages import InputError, Message

EXTENSIONS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".sav", ".zsav", ".dta")
NO_HEADER = 0


@dataclass(frozen=True)
class ReadOptions:
    """None means “detect it”, or “does not apply to this kind of file”."""

    sheet: str | None = None
    header_row: int | None = None  # the file's first row is 1; NO_HEADER where the columns have no names
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None  # left as None, each column's own numbers decide


@dataclass(frozen=True)
class Source:
    name: str  # never a folder
    sha256: str
    options: ReadOptions


class NeedsChoice(InputError):
    """Only the user can settle this. `settings` names what would, for each interface to point at."""

    def __init__(self, message: Message, *settings: str) -> None:
        super().__init__(message)
        self.settings = settings
