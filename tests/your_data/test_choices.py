import numpy as np
import pytest

from lib.your_data import guesses
from lib.your_data.fitting.outcome import OutcomeRule, rules_for
from lib.your_data.limits import Refusal
from lib.your_data.names import shortened
from tests.your_data.tables import D8, SEVERAL, simulated, study_of, table_of


@pytest.mark.parametrize(
    ("outcome", "labels", "names"),
    [
        (OutcomeRule("y", "rest", "2"), [0, 1, 0, -1], ["y not 2", "y = 2"]),
        (OutcomeRule("y", "pair", "1", "3"), [1, -1, 0, -1], ["y = 3", "y = 1"]),
        (OutcomeRule("y", "split", "at least", split=2), [0, 1, 1, -1], ["y below 2", "y at least 2"]),
        (OutcomeRule("y", "split", "above", split=2), [0, 0, 1, -1], ["y at most 2", "y above 2"]),
        (OutcomeRule("y", "split", "below", split=2), [1, 0, 0, -1], ["y at least 2", "y below 2"]),
        (SEVERAL, [0, 1, 2, -1], ["y = 1", "y = 2", "y = 3"]),
    ],
)
def test_each_rule_makes_its_classes(outcome, labels, names):
    made, classes = outcome.classes(table_of({"x": [5, 6, 8, 9], "y": [1, 2, 3, None]}).columns["y"])
    assert (made.tolist(), [one.label for one in classes]) == (labels, names)


def test_the_positive_class_is_the_chosen_one():
    study = study_of(D8 | {"y": ["ill" if y else "well" for y in D8["y"]]}, outcome=OutcomeRule("y", "rest", "ill"))
    assert study.cases.class_names == ("well", "ill")
    assert study.model.coefficients[0] == pytest.approx([2.197225, -1.098612])


def test_only_the_chosen_columns_leave_rows_out():
    columns = {"x": [*D8["x"], "?", "", 1], "y": [*D8["y"], 1, "", 2], "unused": [""] * 10 + ["a"]}
    problem = study_of(columns, ["x"], OutcomeRule("y", "pair", "1", "0")).problem
    assert len(problem.labels) == 8
    assert (
        problem.left_out
        == " 1 row is left out because “y” is another class. 1 row is left out because “x” is marked as missing."
    )


@pytest.mark.parametrize(
    ("columns", "options", "said"),
    [
        (D8 | {"x": list("abcdefgh")}, {}, "like an ID"),
        (D8 | {"x": [1e200, *D8["x"][1:]]}, {}, "too large"),
        (D8 | {"x": ["" if y else 1 for y in D8["y"]]}, {}, "no usable row where y is 1"),
        (D8 | dict.fromkeys("abcd", D8["x"]), {"degree": 6}, "461 weights"),
        (simulated(rows=40_000).assign(c=1), {"degree": 6}, "limit for 40,000 rows is 75"),
    ],
)
def test_a_model_past_a_limit_is_refused(columns, options, said):
    with pytest.raises(Refusal, match=said):
        study_of(columns, **options)


def test_an_outcome_needs_a_few_classes():
    columns = {"same": [1] * 63, "name": [f"n{row}" for row in range(63)], "size": range(63)}
    columns = table_of(columns | {"nine": list("abcdefghi") * 7, "three": list("abc") * 21}).columns
    rules = [rules_for(columns[name]) for name in ("size", "nine", "three")]
    assert rules == [["split"], ["rest", "pair"], ["several", "rest", "pair"]]
    for name in ("same", "name"):
        with pytest.raises(Refusal, match=name):
            rules_for(columns[name])


def test_first_guesses_skip_ids_and_constants_and_prefer_two_classes():
    data = simulated().rename(columns={"y": "quit"})[["a", "quit", "b", "group"]]
    for name, column in {"n": np.arange(300)[::-1], "site": 7, "PatientID": np.arange(300) % 90 * 17}.items():
        data.insert(0, name, column)
    for name in ("_index", "Duration (in seconds)", "LocationLatitude", "Progress"):
        data.insert(0, name, np.arange(300) % 70)
    data["Finished"] = np.arange(300) % 2
    assert guesses.outcome(table_of(data)) == "quit"
    assert guesses.features(table_of(data), "quit") == ["a", "b"]


@pytest.mark.parametrize(
    "pair", ["Ja Nein", "oui non", "да нет", "ckd notckd", "smoker Non-smoker", "happy unhappy", "1 0", "Died Lived"]
)
def test_the_yes_is_guessed_as_positive(pair):
    assert guesses.positive(sorted(pair.split())) == pair.split()[0]


def test_shortened_names_never_coincide():
    names = [f"{'word ' * 12}{one} {'word ' * 12}{other}" for one in ("red", "blue") for other in ("cat", "dog")]
    assert len(set(shortened(names))) == 4 and max(map(len, shortened(names))) <= 40
