"""Which rows of the file are behind a cell, so that a clinician can re-check their false negatives."""

import numpy as np
from numpy.typing import NDArray

from confgui.analyses.comparisons import calls
from confgui.analyses.evaluation import Evaluation
from confgui.analyses.tests import class_count, positive_class
from confgui.data.columns import listed_rows
from confgui.data.sample import INDETERMINATE, CategoricalTest


def rows_behind(evaluation: Evaluation, index: int, row: int, column: int) -> NDArray[np.int32]:
    """The file's row numbers in one cell. Under two columns, a third row is the indeterminate one."""
    assert evaluation.cases
    sample = evaluation.cases.sample
    test, positive = sample.tests[index], positive_class(class_count(sample), evaluation.settings)
    if positive is None:
        assert isinstance(test, CategoricalTest)
        return listed_rows(evaluation.cases.row_numbers, (test.codes == row) & (sample.reference == column))
    if row == 2:
        assert isinstance(test, CategoricalTest)
        in_row = test.codes == INDETERMINATE
    else:
        known, called_positive = calls(sample, index, evaluation.tests[index], positive)
        in_row = known & (called_positive == (row == 0))
    return listed_rows(
        evaluation.cases.row_numbers, in_row & ((sample.reference == positive) == (column == 0))
    )
