"""The coefficients and the predictions, as files that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from lib.figures.words import spreadsheet_text
from lib.your_data.fitting.study import Study, predict
from lib.your_data.names import unique
from lib.your_data.original import Original, Written
from lib.your_data.scene import YourData
from lib.your_data.showing.coefficients import coefficients


def coefficients_csv(study: Study) -> bytes:
    classes, penalty = study.problem.classes, f"C = {1 / study.model.penalty:g}" if study.model.penalty else "none"
    header = ["Outcome", "Against", "Term", "Coefficient", "Standard error", "z", "p"]
    rows = []
    for one in coefficients(study):
        numbers = one.estimate, one.error, one.z, one.p, *one.odds_ratios()
        rows.append([*map(_safe, (classes[one.label].whole, classes[0].whole, one.term, *numbers, penalty))])
    return _csv([*header, "Odds ratio", "95% from", "95% to", "Penalty"], rows)


def predictions_csv(study: Study, scene: YourData, original: Original) -> bytes:
    """A line for every case, with its row number and its own cells. A row that was left out says why."""
    problem, source = study.problem, "fitted" if study.folds is None else "cross-validated"
    names = [_safe(one.whole) for one in problem.classes]
    reasons = [f"“{column.name}” {reason}" for column, reason in problem.reasons]

    def rows() -> Iterator[Sequence[object]]:
        used = zip(problem.labels, study.probability, predict(study.probability, scene.threshold), strict=True)
        own = zip(*map(_own_cells, original.columns.values()), strict=True)
        for number, reason, cells in zip(problem.row_numbers.tolist(), problem.reason_of_row, own, strict=True):
            if reason:
                yield number, *cells, *[""] * (len(names) + 2), reasons[reason - 1]
            else:
                label, probability, predicted = next(used)
                yield number, *cells, names[label], *probability.tolist(), names[predicted], ""

    chances = [f"Probability that {one.whole} ({source})" for one in problem.classes]
    predicted = f"Predicted at threshold {scene.threshold:g}" if study.has_two_classes else "Predicted"
    header = unique(["Row", *original.columns, "True class", *chances, predicted, "Left out because"])
    return _csv(header, rows())


def _own_cells(column: Written) -> Iterator[object]:
    """As they were written. A negative number is no formula, and stays a number."""
    texts = column.cells.texts.to_pylist()
    safe = [text if is_number else _safe(text) for text, is_number in zip(texts, column.cells.is_number, strict=True)]
    return map(safe.__getitem__, column.codes)


def _safe(cell: object) -> object:
    if isinstance(cell, str):
        return spreadsheet_text(cell)
    return cell if cell == cell else ""


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    # The byte order mark tells Excel the encoding, and quotes keep a label whole where it splits at semicolons.
    text = io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_safe, header))
    writer.writerows(rows)
    text.flush()
    return file.getvalue()
