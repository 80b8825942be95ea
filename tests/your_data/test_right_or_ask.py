"""Whatever is done to a table, the fit is the clean table's, at once or after a question that names the cell."""

import numpy as np
import pandas as pd
import pytest

from lib.datasets.bundled import DATA
from lib.your_data.fitting.outcome import OutcomeRule
from lib.your_data.fitting.problem import Problem, Request
from lib.your_data.fitting.study import Study
from lib.your_data.limits import Refusal
from tests.your_data.tables import cells, estimates, read, table_of

D8_FIT = pytest.approx([-1.098612, 2.197225])
NUMBERS = "".join(f"{x},{y}\n" for x, y in zip("00001111", "00010111", strict=True))
WORDS = NUMBERS.replace(",0", ",No").replace(",1", ",Yes")
NAMED = "".join(f"kid {nth},{line}\n" for nth, line in enumerate(NUMBERS.splitlines()))
SPACED = NUMBERS.replace(",", " ")


def fit(table):
    positive = table.columns["y"].text(table.columns["y"].distinct[-1])
    return estimates(Study(Problem(table, Request(OutcomeRule("y", "rest", positive), ("x",)))))


RIGHT = {
    "survey's question rows": 'x,y\nDid you revise?,Did you pass?\n"{""id"":1}","{""id"":2}"\n' + WORDS,
    "survey's response row": "who,x,y\n,Response,Response\n" + NAMED,
    "comment with a comma": "# marks, first try\nx,y\n" + NUMBERS,
    "other marks for comments": "% made today, by hand\n// run, four\n#first,try\nx,y\n" + NUMBERS,
    "comments all round": "# run 4 of 9\n# x y\n" + SPACED + "# 1 0\n# end of run\n",
    "row names from R": '"x" "y"\n' + "".join(f'"{nth}" {line}\n' for nth, line in enumerate(SPACED.splitlines(), 1)),
    "sums in any language": "who,x,y\n" + NAMED + "Yhteensä,4,4\n",
    "sums without a label": "x,y\n" + NUMBERS + "4,4\n",
    "sums on top": "who,x,y\nEveryone,4,4\n" + NAMED,
    "sums, means and a source": "who,x,y\n" + NAMED + "Total,4,4\nMean,0.5,0.5\n\nFrom the office,,\n",
    "sums beside a dash": ("who,x,y,note\n" + NAMED.replace("\n", ",-\n") + "Everyone,4,4,-\n").replace("-", "ill", 1),
    "NULL among labels": "x,y\n" + WORDS + "1,NULL\n" * 9,
    "NA among labels": "x,y\n" + WORDS.upper() + "1,NA\n",
    "Stata's missing": "x,y\n" + NUMBERS + ".a,0\n.z,1\n.a,1\n",
}


@pytest.mark.parametrize("text", RIGHT.values(), ids=RIGHT)
def test_right_without_asking(text):
    assert fit(read(text)) == D8_FIT


ASKED = {
    "means in any language": ("who,x,y\n" + NAMED + "Keskiarvo,0.5,0.5\n", "Row 10 reads “Keskiarvo", "no"),
    "subtotal": ("who,x,y\n" + NAMED.replace("kid 2", "Subtotal,0,0\nkid 2"), "Row 4 reads “Subtotal", "no"),
    "a group's total": ("who,x,y\n" + NAMED.replace("kid 4", "7A Total,0,1\nkid 4"), "Row 6 reads “7A Total", "no"),
    "points possible": ("who,x,y\nPoints Possible,1,1\n" + NAMED, "Row 2 reads “Points Possible", "no"),
    "None for 0": ("x,y\n" + NUMBERS.replace("0,", "None,"), "Row 2 has “None”", "=0"),
    "a dash for 0": ("x,y\n" + NUMBERS.replace("0,", "-,"), "Row 2 has “-”", "=0"),
    "short line between spaces": ("x y z\n" + SPACED.replace("\n", " 5\n") + "1 0\n", "Row 10 reads “1, 0”", "no"),
    "999": ("x,y\n" + NUMBERS + "999,0\n", "Row 10 has “999” in the column “x”", "missing"),
    "-9": ("x,y\n" + NUMBERS + "-9.0,0\n-9,1\n", "“-9.0”", "missing"),
    "a rare -1": ("x,y\n" + NUMBERS + "-1,1\n", "“-1”", "missing"),
    "Python's None": ("x,y\n" + WORDS.replace("No", "cat").replace("Yes", "dog") + "1,None\n" * 3, "“None”", "missing"),
    "9 beside 0 and 1": ("x,y\n" + NUMBERS + "0,9\n" * 6, "“9”", "missing"),
    "a stray number in the outcome": ("x,y\n" + NUMBERS + "0,2\n", "“2”", "missing"),
    "99 among labels": ("x,y\n" + WORDS + "0,99\n" * 5, "“99”", "missing"),
    "NA beside codes": ("x,y\n" + WORDS.replace("No", "HC").replace("Yes", "MS") + "1,NA\n" * 4, "“NA”", "missing"),
    "any word beside yes and no": ("x,y\n" + WORDS + "1,en tiedä\n" * 5, "“en tiedä”", "missing"),
    "any word that recurs among codes": ("x,y\n" + NUMBERS + "fehlt,1\n" * 2, "“fehlt”", "number"),
    "a bound among numbers": ("x,y\n" + NUMBERS + "<5,1\n", "“<5”", "number"),
    "an initial": ("x,y\n" + WORDS.replace("Yes", "Y", 2), "“Y”", "=Yes"),
    "a slip": ("x,y\n" + WORDS.replace("Yes", "Yse", 1), "“Yse”", "=Yes"),
    "a number for a word": ("x,y\n" + WORDS.replace("Yes", "1", 2), "“1”", "=Yes"),
    "names without a heading": ("x,y\n" + NAMED, "Row 2 has 3 cells but the header has 2", "first"),
}


@pytest.mark.parametrize(("text", "names", "answer"), ASKED.values(), ids=ASKED)
def test_no_fit_until_one_question_is_answered(text, names, answer):
    question = read(text).question("y", ("x",))
    assert names in question.text and answer in question.answers
    with pytest.raises(Refusal):
        fit(read(text))
    assert fit(read(text, {question.topic: answer})) == D8_FIT


def test_a_real_value_is_kept_and_an_unused_column_asks_nothing():
    text = "x,y\n" + NUMBERS + "999,0\n"
    assert read(text).question("y") is None
    table = read(text, {("cell", "x", "999"): "real"})
    assert (table.question("y", ("x",)), cells(table)["x"][-1]) == (None, 999)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([34, 51, 67, 72, 85, 99], []),
        ([*range(0, 101, 3), 99, 99, 99], []),
        ([*range(1, 10)] * 3, []),
        ([-1, 0, 1] * 4, []),
        ([-9, -3.5, 2, 11], []),
        ([*range(18, 66), 99, 99, 99], ["99"]),
        ([1, 2, 3, 4, 5, 8, 9, 9] * 2, ["9", "8"]),
        ([1, 2, 3, 4, 5, 97, 98, 99], ["99", "98", "97"]),
        ([1, 2, 3, 4, 5] * 4 + [66, 77, 88, 99], ["66", "77", "88", "99"]),
        ([0, 1, 2, 3] * 4 + [-9, -8, -2, -1], ["-9", "-8", "-2", "-1"]),
        ([-2, -1, 0, 1, 2] * 4, []),
        ([-99, 0, 1200, 56_000], ["-99"]),
        ([-9, 0, 1, 2, 999], ["999", "-9"]),
        ([36.6, 37.2, 39.1, 999.9], ["999.9"]),
    ],
)
def test_only_codes_that_stand_apart_are_asked_about(values, codes):
    answers = {}
    while question := table_of({"x": values, "y": ["a"] * len(values)}, answers).columns["x"].question:
        answers[question.topic] = "missing"
    assert [sorted(topic[2:]) for topic in answers] == ([sorted(codes)] if codes else [])


@pytest.mark.parametrize("name", ["penguins", "breast_cancer", "doctor_visits"])
def test_the_samples_ask_nothing(name):
    table = read((DATA / f"{name}.csv").read_bytes())
    assert not any(map(table.question, table.columns)) and not len(table.not_cases)


def test_clean_random_tables_lose_no_row_and_are_seldom_questioned():
    random, asked = np.random.RandomState(0), 0
    for _ in range(150):
        size = random.randint(6, 60)
        columns = {
            "age": random.randint(18, 100, size),
            "rating": random.randint(1, 6, size),
            "height": random.normal(1.7, 0.1, size).round(2),
            "flag": random.randint(2, size=size),
            "y": random.randint(2, size=size),
        }
        names = [*random.choice(list(columns)[:-1], random.randint(1, 4), replace=False), "y"]
        table = table_of(pd.DataFrame(columns)[names])
        assert len(table.row_numbers) == size
        asked += table.question("y", tuple(names[:-1])) is not None
    assert asked <= 2
