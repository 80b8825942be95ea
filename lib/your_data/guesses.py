"""First guesses at the outcome, its positive class and the features, so that a picture appears without a click."""

import re
from itertools import filterfalse, islice

import numpy as np

from lib.your_data import limits
from lib.your_data.reading import vocabulary
from lib.your_data.reading.columns import Column
from lib.your_data.reading.table import DataTable
from lib.your_data.reading.vocabulary import says

EVENT = (
    r"(?i:pos(itive?)?|present|pass(ed)?|success|won|win|admit(ted)?|accepted|approved|survived|died|dead|"
    r"ill|sick|krank|disease.?|abnormal|malignant|case|fraud|spam|default(ed)?|churn(ed)?|left|late)"
)
NO_EVENT = r"(?i:neg(ative?)?|absent|none|normal|healthy|benign|control|ctrl|(not?|non|nicht|kein|sin|pas)[ _-].+)"
OUTCOME_NAME = rf"(?i:y|class|label|outcome|target|result|response|diagnosis)|{EVENT}"
BACKGROUND_NAME = r"(?i:sex|gender|geschlecht|sexe|sexo)"
ID_NAME = r"(?i:(.*[\W_])?(id|nr|no|num|number|key|zip|phone)\.?|id[\W_].*|.*nummer|(user|patient|customer|student)id)"
ROW_NAME = r".*[a-z]I[Dd]|(?i:#|index|unnamed.*|row|row ?names?|case|subject|participant|respondent|record|timestamp)"
# What a form records by itself: Kobo's _index, REDCap's x_complete, Qualtrics' Progress and LocationLatitude.
FORM_NAME = (
    r"(?i:_.*|.*_complete|redcap_.*|progress|finished|duration ?\(.*|time[ _]?taken.*|.*(lat|long|alt)itude|"
    r"(start|end|recorded|completion|submission)[ _]?(date|time)?)"
)


def _usable(table: DataTable) -> list[Column]:
    """The columns that vary and are mostly filled."""
    return [one for one in table.columns.values() if one.variety > 1 and 2 * one.filled >= len(table.row_numbers)]


def _is_id(column: Column) -> bool:
    """Named like one, or many whole numbers that all differ and are packed close or only ever rise."""
    if says(FORM_NAME, column.name) or (column.variety > 2 and says(f"{ID_NAME}|{ROW_NAME}", column.name)):
        return True
    if column.variety < column.filled or (column.filled <= 20 and column.name != "Column 1"):
        return False
    values = column.values()
    is_close, is_rising = np.ptp(values) < 2 * len(values), values[0] >= 10_000 and (np.diff(values) > 0).all()
    return bool((is_close or is_rising) and not (values % 1).any())


def outcome(table: DataTable) -> str:
    """A column with two classes, or else with few. Outcomes are often named as such, and are usually last or first."""
    usable = _usable(table) or list(table.columns.values())

    def merit(column: Column) -> tuple[object, ...]:
        has_few = column.variety <= limits.CLASSES
        has_two = column.variety == 2 or (column.variety <= 4 and bool(column.question or column.question_as_outcome))
        is_named, is_background = says(OUTCOME_NAME, column.name), says(f"{BACKGROUND_NAME}|{FORM_NAME}", column.name)
        return has_few and is_named, has_two, has_few, not is_background, column in (usable[0], usable[-1])

    return max(reversed(usable), key=merit).name


def positive(levels: list[str]) -> str:
    """The level that says yes, names an event or is denied by another. Failing that, the last."""

    def merit(level: str) -> tuple[object, ...]:
        denials = {prefix + level.casefold() for prefix in ("no", "not", "non", "un", "in", "dis", "nicht")}
        is_denied = any(re.sub(r"[ _-]", "", other.casefold(), count=1) in denials for other in levels)
        is_no = says(f"{vocabulary.NO}|{NO_EVENT}", level)
        return not is_no, is_denied, says(f"{vocabulary.YES}|{EVENT}", level), levels.index(level)

    return max(levels, key=merit)


def features(table: DataTable, outcome: str) -> list[str]:
    """The first two number columns, or else one category with few levels."""
    others = [column for column in _usable(table) if column.name != outcome]
    numbers = [column for column in others if column.is_number]
    categories = [one for one in others if 0 < len(one.levels) <= min(limits.CLASSES, one.filled - 1)]
    chosen = list(islice(filterfalse(_is_id, numbers), 2)) or [*filterfalse(_is_id, categories), *numbers][:1]
    return [column.name for column in chosen]


def split(column: Column) -> float:
    """The value nearest the middle that leaves some rows below it."""
    return float(max(np.nanquantile(column.values(), 0.5, method="higher"), column.distinct[1]))
