"""A label as a cell of CSV, which no spreadsheet takes for a formula."""

import re

# Where a spreadsheet would see a formula begin. One that splits on semicolons ignores our quotes.
# Looking past apostrophes keeps the labels =x and '=x apart.
_FORMULA = r"""^(?=['\s]*[-=+@＝＋－＠])|(?<=;)(?=['"\s]*[-=+@＝＋－＠])"""


def csv_cell(label: object) -> str:
    cell = re.sub(_FORMULA, "'", str(label))
    if re.search('[,;"]', cell):
        return '"' + cell.replace('"', '""') + '"'
    return cell
