"""Opening a file of any supported format, and reading the columns that a mapping uses."""

import hashlib
import io
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from confgui.data import cues
from confgui.data.columns import Rows, Use
from confgui.data.datafile import DataFile, Progress, Request, cells_of, no_progress
from confgui.data.delimited import open_text
from confgui.data.headers import find_column, quoted
from confgui.data.labelled import open_labelled
from confgui.data.source import ReadOptions, Source
from confgui.data.spelling import key, read_measurement
from confgui.data.trimming import trim
from confgui.data.workbooks import open_workbook
from confgui.messages import InputError, msg, tr

_DETECT = ReadOptions()


def open_file(
    path: Path,
    options: ReadOptions = _DETECT,
    wanted: Sequence[str] = (),
    progress: Progress = no_progress,
    *,
    hashed: bool = True,
) -> DataFile:
    """Read the first rows and detect whatever `options` leaves open. `wanted` column names guide that.

    Only rows that are `hashed` can be saved in a study.
    """
    with _reporting_failure(path.name):
        opener = _opener(path)
        with opener() as stream, ThreadPoolExecutor(1) as pool:
            # Hashing and the search for an accent leave the interpreter free, so pandas loads meanwhile.
            pool.submit(import_module, "pandas")
            digest = _sha256(stream, progress) if hashed else ""
            return _open(opener, Source(path.name, digest, options), wanted)


def open_pasted(text: str, options: ReadOptions = _DETECT) -> DataFile:
    content = text.encode(errors="replace")
    options = ReadOptions(None, options.header_row, "utf-8", options.separator, options.decimal)
    source = Source(tr("Pasted rows"), hashlib.sha256(content).hexdigest(), options)
    return _with_columns(open_text(lambda: io.BytesIO(content), source, ()))


def read_rows(file: DataFile, columns: Sequence[tuple[str, Use]], progress: Progress = no_progress) -> Rows:
    """Read whole columns, the reference standard's first."""
    indices = [find_column(file.names, name, file.source.name) for name, _ in columns]
    requests = [
        Request(index, file.names[index], use) for index, (_, use) in zip(indices, columns, strict=True)
    ]
    check_distinct([request.name for request in requests])
    for request in requests:
        _check_one_unit(file, request)
    with _reporting_failure(file.source.name):
        rows = trim(file, requests, file.scan(requests, progress))
    if not len(rows.numbers):
        raise InputError(msg("{name} has no rows of results below its header.", name=file.source.name))
    return rows


def _check_one_unit(file: DataFile, request: Request) -> None:
    """Laboratory systems put the unit in the next column, and change it when they change the assay."""
    beside = request.index + 1
    if request.use is Use.NUMBERS and beside < len(file.names) and cues.names_units(key(file.names[beside])):
        measured = [row for row in file.body if len(row) > beside and read_measurement(row[request.index])]
        units = {key(cell).replace("u", "μ"): cell for cell in cells_of(measured, beside) if "/" in cell}
        if len(units.keys() - {"n/a"}) > 1:
            raise InputError(
                msg(
                    "“{column}” is in more than one unit: {units}. Convert the results to one, or keep only "
                    "the rows of one assay.",
                    column=request.name,
                    units=quoted(list(units.values())),
                )
            )


def check_distinct(names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError(
                msg("“{column}” is chosen twice. Choose a different column for each.", column=name)
            )


def _sha256(stream: BinaryIO, progress: Progress) -> str:
    digest = hashlib.sha256()
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    while content := stream.read(1 << 23):
        digest.update(content)
        progress(stream.tell() / size)
    return digest.hexdigest()


def _opener(path: Path) -> Callable[[], BinaryIO]:
    if path.is_fifo():  # a pipe can be read only once
        content = path.read_bytes()
        return lambda: io.BytesIO(content)
    first = path.stat()

    def opener() -> BinaryIO:
        now = path.stat()
        if (now.st_size, now.st_mtime_ns) != (first.st_size, first.st_mtime_ns):
            raise InputError(msg("{name} has changed since it was opened. Open it again.", name=path.name))
        return path.open("rb")

    return opener


def _open(opener: Callable[[], BinaryIO], source: Source, wanted: Sequence[str]) -> DataFile:
    """Go by the content: many a laboratory system's “.xls” is text."""
    with opener() as stream:
        start = stream.read(16)
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return _with_columns(open_workbook(start + stream.read(), source, wanted))
    ending = Path(source.name).suffix.lower()
    spss = start.startswith((b"$FL2", b"$FL3"))
    if spss or start.startswith(b"<stata_dta>") or (start and ending in (".sav", ".zsav", ".dta")):
        stata = not spss and (start.startswith(b"<") or ending == ".dta")
        return _with_columns(open_labelled(opener, source, stata=stata))
    return _with_columns(open_text(opener, source, wanted))


def _with_columns(file: DataFile) -> DataFile:
    # An empty sheet still opens, so that another can be chosen.
    if not file.names and len(file.sheets) < 2:
        raise InputError(
            msg("{name} is empty. Choose a file that has rows of results.", name=file.source.name)
        )
    return file


@contextmanager
def _reporting_failure(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(msg("{name} was not found. Check its name and its folder.", name=name)) from error
    except OSError as error:
        raise InputError(
            msg(
                "{name} could not be read: {cause}. Check that it is a file, and close it if another "
                "program has it open.",
                name=name,
                cause=error.strerror or type(error).__name__,
            )
        ) from error
    except MemoryError as error:
        raise InputError(
            msg("{name} is too large for this computer's memory. Keep only the rows you need.", name=name)
        ) from error
