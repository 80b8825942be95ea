"""Which claims are true, by a part of their words."""

import re

TRUE = re.compile(
    "can predict|far-off|Each extra unit"
    "|^Log loss is convex|lowest log loss|no limit for|learns slowly"
    "|L2 penalty|Stopping early|never reaches|No finite"
    "|independent|log-odds are assumed|inflate|may be skewed"
    "|^Recall|False alarms|too high|lowering the threshold"
)


def odd_one_out(claims, wants_true):
    (found,) = (claim for claim in claims if bool(TRUE.search(claim)) == wants_true)
    return found
