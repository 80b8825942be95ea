"""The script that repeats a learner's own fit."""

from collections.abc import Iterator
from dataclasses import dataclass

from lib.datasets.upload.memory import one_at_a_time
from lib.own_data.names import written
from lib.own_data.problem import Problem
from lib.own_data.regression import TIE
from lib.own_data.scene import YourData
from lib.own_data.study import Study
from lib.scripts.script import PREVIEW_ROWS, Script, from_template


@dataclass(frozen=True)
class _Cells:
    """A feature's values, gathered only while a file is being written."""

    problem: Problem
    place: int

    def __iter__(self) -> Iterator[str]:
        levels = self.problem.features[self.place].levels
        return (levels[int(value)] if levels else written(value) for value in self.problem.column(self.place))


class _LargeScript(Script):
    """Writing out many rows takes as much memory as reading them, so it waits its turn in the same way."""

    def source(self, rows: int | None = None) -> str:
        with one_at_a_time(light=rows == PREVIEW_ROWS):
            return super().source(rows)

    def notebook(self) -> str:
        with one_at_a_time():
            return super().notebook()


def _unused(name: str, problem: Problem) -> str:
    return _unused(f"{name}_", problem) if name in problem.frame else name


def your_data_script(study: Study, scene: YourData) -> Script:
    problem, predictions = study.problem, study.predictions(scene.cross_validated)
    outcome, fold, degree = problem.request.outcome.column, _unused("fold", problem), problem.request.degree
    table = {feature.name: _Cells(problem, place) for place, feature in enumerate(problem.features)}
    extra = {outcome: problem.labels} | ({} if predictions.folds is None else {fold: predictions.folds})
    pieces = [
        "curved" if degree > 1 and problem.numbers else "straight",
        "fitted" if predictions.folds is None else "held",
        "two" if study.has_two_classes else "several",
    ]
    values = {
        "outcome": outcome,
        "classes": list(problem.class_names),
        "numbers": [name for name, levels in problem.features if not levels],
        "levels": {name: list(levels) for name, levels in problem.features if levels},
        "degree": degree,
        "C": _strength(study.model.penalty),
        "held_C": _strength(predictions.penalty),
        "fold": fold,
        "threshold": scene.threshold,
        "tie": TIE,
        "miss": scene.miss,
        "alarm": scene.alarm,
    }
    script = from_template("your_data", {**table, **extra}, **values)
    for piece in pieces:
        script = script.then(f"your_data_{piece}", **values)
    return script if problem.is_light else _LargeScript(*script)


class _Infinity:
    def __repr__(self) -> str:
        return "np.inf"


def _strength(penalty: float) -> float | _Infinity:
    return 1 / penalty if penalty else _Infinity()
