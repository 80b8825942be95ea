import gc
import io
import weakref
from functools import partial

import numpy as np
import pytest

from lib.own_data import defaults, limits
from lib.own_data.document import Corrections, Document
from lib.own_data.limits import MEGABYTE, Refusal
from lib.own_data.outcome import Outcome, rules_for
from lib.own_data.problem import Request
from lib.own_data.room import Room
from lib.own_data.workspace import Workspace
from tests.own_data.tables import D8, SEVERAL, Y_IS_ONE, simulated, study_of, table_of


@pytest.mark.parametrize(
    ("outcome", "labels", "names"),
    [
        (Outcome("y", "rest", 2.0), [0, 1, 0, -1], ("Not Class 2", "Class 2")),
        (Outcome("y", "pair", 1.0, 3.0), [1, -1, 0, -1], ("Class 3", "Class 1")),
        (Outcome("y", "cut", "at least", cut=2), [0, 1, 1, -1], ("Below 2", "At least 2")),
        (Outcome("y", "cut", "above", cut=2), [0, 0, 1, -1], ("At most 2", "Above 2")),
        (Outcome("y", "cut", "below", cut=2), [1, 0, 0, -1], ("At least 2", "Below 2")),
        (SEVERAL, [0, 1, 2, -1], ("Class 1", "Class 2", "Class 3")),
    ],
)
def test_each_rule_makes_its_classes(outcome, labels, names):
    made = outcome.classes(table_of({"x": [5, 6, 8, 9], "y": [1, 2, 3, None]}).frame["y"])
    assert (made[0].tolist(), made[1]) == (labels, names)


def test_the_positive_class_is_the_chosen_one():
    study = study_of(D8 | {"y": ["ill" if y else "well" for y in D8["y"]]}, outcome=Outcome("y", "rest", "ill"))
    assert study.problem.class_names == ("well", "ill")
    assert study.model.coefficients[0] == pytest.approx([2.197225, -1.098612])


def test_only_the_chosen_columns_leave_rows_out():
    columns = {"x": [*D8["x"], "?", "", 1], "y": [*D8["y"], 1, "", 2], "unused": [""] * 10 + ["a"]}
    problem = study_of(columns, ["x"], Outcome("y", "pair", 1.0, 0.0)).problem
    assert len(problem.rows) == 8
    assert problem.left_out == {"“y” is another class": 1, "“x” is marked as missing": 1}


@pytest.mark.parametrize(
    ("columns", "options", "said"),
    [
        (D8 | {"x": list("abcdefgh")}, {}, "like an ID"),
        (D8 | {"x": [1e200, *D8["x"][1:]]}, {}, "too large"),
        (D8 | {"x": ["" if y else 1 for y in D8["y"]]}, {}, "No usable row is “Class 1”"),
        (D8 | dict.fromkeys("abcd", D8["x"]), {"degree": 6}, "461 weights"),
        ({"x": [1] * 9, "y": range(9)}, {"outcome": SEVERAL}, "at most 8"),
        (simulated(rows=40_000).assign(c=1), {"degree": 6}, "limit for 40,000 rows is 75"),
    ],
)
def test_a_model_past_a_limit_is_refused(columns, options, said):
    with pytest.raises(Refusal, match=said):
        study_of(columns, **options)


def test_an_outcome_needs_a_few_classes():
    frame = table_of({"same": [1] * 60, "name": [f"n{row}" for row in range(60)], "size": range(60)}).frame
    assert rules_for(frame["size"]) == ["cut"]
    for name in ("same", "name"):
        with pytest.raises(Refusal, match=name):
            rules_for(frame[name])


def test_first_guesses_skip_row_numbers_and_constants():
    data = simulated().rename(columns={"y": "ill"})
    data.insert(0, "number", np.arange(len(data)))
    data.insert(1, "site", 7)
    table = table_of(data)
    assert defaults.likely_outcome(table) == "ill"
    assert defaults.likely_features(table, "ill") == ["a", "b"]


def test_large_tables_leave_room_for_small_ones():
    room = Room(limits.KEPT_FOR_SMALL_BYTES + 10 * MEGABYTE)
    first, second = Workspace(room), Workspace(room)
    first.receive("a.csv", b"1" * 3 * MEGABYTE)
    second.receive("b.csv", b"1" * 3 * MEGABYTE)
    assert second.is_empty
    assert "other people's data" in second.notice
    second.receive("c.csv", b"1" * (MEGABYTE // 4))
    assert not second.is_empty
    first.release()
    second.receive("b.csv", b"1" * 3 * MEGABYTE)
    assert not second.is_empty


def test_a_workbook_that_needs_more_than_a_job_may_use_takes_it_from_the_shared_room(monkeypatch):
    file, mine = io.BytesIO(), Workspace(Room(MEGABYTE))
    simulated(rows=4000).to_excel(file, index=False)
    hold = partial(mine.hold, mine.token)
    assert len(Document("a.xlsx", file.getvalue()).read(None, Corrections(), hold).frame) == 4000
    monkeypatch.setattr(limits, "JOB_BYTES", 0)
    with pytest.raises(limits.Refusal, match="more memory"):
        Document("a.xlsx", file.getvalue()).read(None, Corrections(), hold)


def test_a_document_works_once_and_is_freed_without_the_collector():
    mine = Workspace(Room())
    mine.document = Document("a.csv", simulated().to_csv(index=False).encode())
    hold, request = partial(mine.hold, mine.token), Request(Y_IS_ONE, ("a", "b"))
    table = mine.document.read(None, Corrections(), hold)
    study = mine.document.fit(table, request, hold)
    assert mine.document.read(None, Corrections(), hold) is table
    assert mine.document.fit(table, request, hold) is study
    watched = [weakref.ref(held) for held in (table, study, mine.document.draw(study, (0, 1)), mine.document.grid)]
    gc.disable()
    try:
        del table, study
        mine.release()
        assert [held() for held in watched] == [None] * 4
    finally:
        gc.enable()
