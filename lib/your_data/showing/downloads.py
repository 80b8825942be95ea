"""The coefficients and the predictions, as files that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from lib.figures.words import spreadsheet_text
from lib.your_data.fitting.study import Study, predict
from lib.your_data.scene import YourData
from lib.your_data.showing.coefficients import coefficients


def coefficients_csv(study: Study, _: YourData) -> bytes:
    classes, penalty = study.problem.classes, f"C = {1 / study.model.penalty:g}" if study.model.penalty else "none"
    header = ["Outcome", "Against", "Term", "Coefficient", "Standard error", "z", "p"]
    rows = []
    for one in coefficients(study):
        numbers = one.estimate, one.error, one.z, one.p, *one.odds_ratios()
        rows.append((classes[one.label].whole, classes[0].whole, one.term, *numbers, penalty))
    return _csv([*header, "Odds ratio", "95% from", "95% to", "Penalty"], rows)


def predictions_csv(study: Study, scene: YourData) -> bytes:
    """A line for every case, under its row number in the file. A row that was left out says why."""
    problem, source = study.problem, "fitted" if study.folds is None else "cross-validated"
    names = [one.whole for one in problem.classes]
    reasons = [f"“{column.name}” {reason}" for column, reason in problem.reasons]

    def rows() -> Iterator[Sequence[object]]:
        used = zip(problem.labels, study.probability, predict(study.probability, scene.threshold), strict=True)
        for number, reason in zip(problem.row_numbers.tolist(), problem.reason_of_row.tolist(), strict=True):
            if reason:
                yield number, *[""] * (len(names) + 2), reasons[reason - 1]
            else:
                label, probability, predicted = next(used)
                yield number, names[label], *probability.tolist(), names[predicted], ""

    chances = [f"Probability that {name} ({source})" for name in names]
    predicted = f"Predicted at threshold {scene.threshold:g}" if study.has_two_classes else "Predicted"
    return _csv(["Row", "True class", *chances, predicted, "Left out because"], rows())


def _safe(cell: object) -> object:
    if isinstance(cell, str):
        return spreadsheet_text(cell)
    return cell if cell == cell else ""


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    # The byte order mark tells Excel the encoding, and quotes keep a label whole where it splits at semicolons.
    text = io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_safe, header))
    writer.writerows(map(_safe, row) for row in rows)
    text.flush()
    return file.getvalue()
