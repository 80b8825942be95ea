"""Tables and fits for the tests, made the way the page makes them."""

import numpy as np
import pandas as pd

from lib.datasets.upload import read_file, read_table
from lib.own_data import views
from lib.own_data.outcome import Outcome
from lib.own_data.picture import default_axes, picture_of
from lib.own_data.problem import Problem, Request
from lib.own_data.scene import YourData
from lib.own_data.study import Study

D8 = {"x": [0, 0, 0, 0, 1, 1, 1, 1], "y": [0, 0, 0, 1, 0, 1, 1, 1]}
Y_IS_ONE = Outcome("y", "rest", 1.0)
SEVERAL = Outcome("y", "several")


def table_of(columns):
    return read_table(read_file(pd.DataFrame(columns).to_csv(index=False).encode(), "table.csv"))


def study_of(columns, features=None, outcome=Y_IS_ONE, **options):
    features = features or [name for name in columns if name != outcome.column]
    return Study(Problem(table_of(columns), Request(outcome, tuple(features), **options)))


def view_of(study, **settings):
    scene, picture = YourData(**settings), picture_of(study, default_axes(study.problem))
    return views.part_of(picture, scene).draw(views.Shown(picture, study.predictions(scene.cross_validated), scene))


def mark(view, name):
    return next(mark for panel in view.panels for mark in panel.marks if mark.style.name == name)


def simulated(seed=0, rows=300, classes=2):
    """Two numbers in very different units and a category, with overlapping classes."""
    random = np.random.RandomState(seed)
    a, b, group = random.randn(rows), random.randn(rows), random.randint(3, size=rows)
    scores = np.column_stack([a, b, group == 1]) @ random.uniform(-1, 1, (3, classes))
    y = (scores + random.gumbel(size=(rows, classes))).argmax(axis=1)
    return pd.DataFrame({"a": 50_000 + 9_000 * a, "b": b / 1000, "group": np.array(list("pqr"))[group], "y": y})
