"""These are questions of words, so each is judged by a rule of its own about the words."""

import re

from tests.practice.oracles import oracle


@oracle("spoiled")
def spoiled(scores=None, uses="", did="", measure="", score=0):
    if scores:
        used = re.findall(r"(?:best on set|fitted on set|Set(?= . gave)) (.)", uses)
        (fresh,) = set(scores) - set(used)
        return 100 * scores[fresh]
    return "neither" if did.endswith("test once") else "too high" if measure == "accuracy" else "too low"
