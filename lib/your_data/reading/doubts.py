"""Values that may not mean what they say. Each rule lists those to ask about."""

from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.your_data.names import written
from lib.your_data.reading import vocabulary
from lib.your_data.reading.vocabulary import says

RARE, FEW = 0.05, 0.25  # shares of the rows: for values that recur, and for one-offs
LONGEST_SCALE = 11


def number_codes(values: Floats, counts: Integers) -> list[str]:
    """Those such as 99 or -9 that stand apart from the rest. `values` are distinct, in rising order."""
    if len(values) < 3:
        return []
    found: list[str] = []
    for ordered, tally in ((values, counts), (values[::-1], counts[::-1])):
        beyond = takewhile(is_code, ordered[:-1][:2]) if ordered[0] < 0 else ()  # codes at the other end
        start = min(len(list(beyond)), len(ordered) - 3)
        for size, code in enumerate(takewhile(is_code, ordered[: start + 1 : -1][:4]), 1):
            if _stands_apart(float(code), int(tally[-size:].sum()), ordered[start:-size], ordered[-1] < -2):
                found += map(written, ordered[-size:])
    return found if found != ["8"] else []  # 8 is a code only beside 9


def is_code(value: float) -> bool:
    return value == 8 or says(vocabulary.MISSING_CODE, written(value))


def _stands_apart(code: float, count: int, others: Floats, is_low: bool) -> bool:
    gap, steps = abs(code - others[-1]), abs(np.diff(others))
    is_scale = len(others) <= LONGEST_SCALE and (steps == 1).all()
    is_far = gap > 2 * steps.sum() and (abs(code) > 9 or code < 0 or is_scale)
    is_clear = gap >= max(2, 2 * steps.max()) and (count >= 3 or is_scale)
    return bool(is_far or is_clear or (is_low and code < 0 <= others.min()) or (abs(code) >= 999 and count >= 3))


def strays(counts: Mapping[str, int]) -> list[str]:
    """The few cells that are neither of a column's two main values."""
    ranked = sorted(counts, key=lambda label: -counts[label])
    rest = [counts[label] for label in ranked[2:]]
    if not 0 < len(rest) <= 4 or counts[ranked[1]] < 2 * rest[0]:
        return []
    return ranked[2:] if sum(rest) <= (RARE if rest[0] > 1 else FEW) * sum(counts.values()) else []


def odd_labels(counts: Mapping[str, int]) -> list[str]:
    """Words and codes for missing, second spellings, and strays."""
    if len(counts) < 3:
        return []
    mostly_words = 2 * sum(label[0].isalpha() for label in counts) > len(counts)
    odd = [
        label
        for label in counts
        if says(vocabulary.MAYBE_MISSING, label)
        or (mostly_words and says(vocabulary.MISSING_CODE, label))
        or twins(label, counts)
    ]
    return odd + strays(counts)


def twins(label: str, counts: Mapping[str, int]) -> list[str]:
    """The longer labels that this may be another spelling of: Y for Yes, or ja for yes."""
    stem = label.casefold().removesuffix(".")
    is_short = stem.isalpha() and (len(stem) == 1 or label.endswith("."))
    meaning = next((word for word in (f"{vocabulary.YES}|1", f"{vocabulary.NO}|0") if says(word, label)), "")
    return [
        other
        for other in counts
        if (len(other), other) > (len(label), label)
        and (says(meaning, other) or (is_short and other.casefold().startswith(stem) and says(r"\w{3,}", other)))
    ]


def non_answers(counts: Mapping[str, int]) -> list[str]:
    """In an outcome: whatever stands beside yes and no, and words such as unknown."""
    if len(counts) <= 6 and all(any(says(word, label) for label in counts) for word in (vocabulary.YES, vocabulary.NO)):
        return [label for label in counts if not says(f"{vocabulary.YES}|{vocabulary.NO}", label)]
    rarest = min(counts, key=counts.__getitem__, default="")
    unsure = [label for label in counts if says(vocabulary.NO_ANSWER, label) or label == rarest == "None"]
    return unsure if len(counts) == 3 else []
