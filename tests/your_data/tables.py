"""Tables and fits for the tests, made the way the page makes them."""

from functools import partial

import numpy as np
import pandas as pd

from lib.your_data import pipeline, store
from lib.your_data.fitting.outcome import OutcomeRule
from lib.your_data.fitting.problem import Problem, Request
from lib.your_data.fitting.study import Study
from lib.your_data.reading.questions import REAL, Reading
from lib.your_data.scene import YourData
from lib.your_data.showing import views
from lib.your_data.showing.coefficients import coefficients
from lib.your_data.showing.picture import picture_of

D8 = {"x": [0, 0, 0, 0, 1, 1, 1, 1], "y": [0, 0, 0, 1, 0, 1, 1, 1]}
Y_IS_ONE = OutcomeRule("y", "rest", "1")
SEVERAL = OutcomeRule("y", "several")


def read(content, answers=None, **corrections):
    file = store.admit(content.encode() if isinstance(content, str) else content, always=True)
    return pipeline.table(file, Reading(**corrections).answered(answers or {}))


def cells(table):
    """Each column's numbers or labels, with None where one is missing."""
    return {
        name: [None if np.isnan(value) else value if one.is_number else one.text(value) for value in one.values()]
        for name, one in table.columns.items()
    }


def table_of(columns, answers=None):
    return read(pd.DataFrame(columns).to_csv(index=False), answers)


def study_of(columns, features=None, outcome=Y_IS_ONE, **options):
    """Every value that the page would ask about is taken as real."""
    features, answers = tuple(features or [name for name in columns if name != outcome.column]), {}
    while question := (table := table_of(columns, answers)).question(outcome.column, features):
        answers[question.topic] = REAL
    return Study(Problem(table, Request(outcome, features, **options)))


def downloaded(write, content, request, *arguments, reading=None):
    """A download that lines up with the file."""
    file, reading = store.admit(content.encode() if isinstance(content, str) else content, True), reading or Reading()
    job = partial(write, pipeline.study(file, reading, request), YourData(), *arguments)
    return pipeline.download_with_original(file, reading, job)


def estimates(study):
    return [one.estimate for one in coefficients(study)]


def view_of(study, case=None, **settings):
    scene, parts = YourData(**settings), views.TWO_CLASSES if study.has_two_classes else views.SEVERAL_CLASSES
    return parts[scene.part].draw(picture_of(study, case=None if case is None else np.array(case, float)), scene)


def mark(view, name):
    return next(mark for panel in view.panels for mark in panel.marks if mark.style.name == name)


def simulated(seed=0, rows=300, classes=2):
    """Two numbers in very different units and a category, with overlapping classes."""
    random = np.random.RandomState(seed)
    a, b, group = random.randn(rows), random.randn(rows), random.randint(3, size=rows)
    scores = np.column_stack([a, b, group == 1]) @ random.uniform(-1, 1, (3, classes))
    y = (scores + random.gumbel(size=(rows, classes))).argmax(axis=1)
    return pd.DataFrame({"a": 50_000 + 9_000 * a, "b": b / 1000, "group": np.array(list("pqr"))[group], "y": y})


def customers(seed=0, rows=5000):
    """About one in eight leaves. Leavers skip the survey more often, and get their exit call afterwards."""
    random = np.random.RandomState(seed)
    months, bill = random.randint(1, 72, rows), random.normal(60, 20, rows).round(2)
    left = random.logistic(-1.5 - 0.015 * months + 0.015 * (bill - 60)) > 0
    survey = np.where(random.rand(rows) < np.where(left, 0.6, 0.15), np.nan, random.normal(7, 1.5, rows).round(1))
    joined = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.randint(700, size=rows), "D")
    columns = {"joined": joined.strftime("%d/%m/%Y"), "months": months, "bill": bill, "survey": survey}
    columns |= {"plan": random.choice(["basic", "plus"], rows), "exit call": 1 * (left ^ (random.rand(rows) < 0.01))}
    return pd.DataFrame(columns | {"left": np.where(left, "Yes", "No")})
