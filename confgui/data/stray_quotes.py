"""Two stray quotes, such as ditto marks, make valid text in which whole rows hide inside one cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from confgui.data.datafile import Cells, cells_of
from confgui.data.spelling import tidy


@dataclass(frozen=True)
class RowShape:
    """What a file's rows look like, going by the first ones."""

    rows: Sequence[Cells]
    separator: str
    width: int  # cells in the header
    usual: int  # cells in most rows

    def hides_rows(self, row: str) -> bool:
        """Whether the lines of a row that spans several are rows themselves."""
        lines = [line for line in row.split("\n") if line]
        inner = lines[1:-1]
        if 2 * sum(map(self._is_like_a_row, inner)) > len(inner):
            return True
        as_wide = all(line.count(self.separator) + 1 == self.usual for line in lines)
        return as_wide and all(map(self._is_like_a_row, lines))

    def _is_like_a_row(self, line: str) -> bool:
        cells = [tidy(cell.strip('"')) for cell in line.split(self.separator)]
        if 2 * len(cells) <= self.usual:
            return False
        familiar = [
            cell in values or (varied and _is_figure(cell))
            for cell, (values, varied) in zip(cells, self._columns, strict=False)
        ]
        return sum(familiar) >= 2

    @cached_property
    def _columns(self) -> list[tuple[set[str], bool]]:
        """Each column's first values, and whether they are numbers or IDs, so that new ones are to come."""
        columns = [cells_of(self.rows, index) for index in range(self.width)]
        return [(set(cells), _are_varied_figures(cells)) for cells in columns]


def _is_figure(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and " " not in cell


def _are_varied_figures(cells: Cells) -> bool:
    return len(set(filter(_is_figure, cells))) > min(10, len(cells) / 2)
