"""These are questions of words, so each is judged by a rule of its own about the words."""

import re

from tests.practice.oracles import oracle

AFTERWARDS = re.compile(
    r"this (stay|loan|course)|went home|leaving|April|during March|in the air|refunds|fuel left|resit|final"
)
LEARNS = re.compile("Standardise|mean|match the label|Copy")


def leaks(plan):
    """If it learns from the cases before they are split, or looks at the test set afterwards."""
    return bool(LEARNS.search(plan)) if plan.endswith("then split") else "test" in plan


@oracle("leak")
def leak(features=(), plans=(), wants_leak=False, rows_each=0, years=0):
    if rows_each:
        (way,) = ["on one side"] * (rows_each > 1) + ["newest"] * (years > 1)
        return way
    (found,) = [*filter(AFTERWARDS.search, features), *(plan for plan in plans if leaks(plan) == wants_leak)]
    return found
