"""What a statistician would say about a fit before trusting it. A sound table gets none of these."""

from typing import Literal, NamedTuple

import numpy as np

from lib.figures import words
from lib.model.arrays import Floats
from lib.model.softmax import confusion_matrix
from lib.your_data.fitting.study import Study, predict
from lib.your_data.names import quote, written

SKILL = 0.1  # the least that counts as beating the baseline, where that has 0 and a perfect model 1
CASES_PER_WEIGHT = 5
UNEVEN_LOSS = 0.05  # between two classes' shares of rows left out
CLEAR = 2.6  # standard errors
FLATTERY = 0.15  # more mistakes on held-out rows, as a share of the baseline's


class Check(NamedTuple):
    card: str  # the one that teaches it
    sentence: str
    button: str
    action: Literal["set", "remove", "fill", "group"]
    subject: str = ""  # the feature that is acted on, or the scene's field that is set
    value: float | str = ""


def baseline(study: Study) -> tuple[str, float]:
    """The commonest class, and the accuracy of always saying it."""
    counts = np.bincount(study.problem.labels)
    return study.problem.classes[counts.argmax()].label, float(counts.max() / counts.sum())


def checks(study: Study, threshold: float) -> list[Check]:
    """The faults of the table come first, because mending one may mend the fit's."""
    found = _giveaway(study), _uneven_gaps(study), _groups(study), _flattery(study, threshold) or _few_cases(study)
    return [check for check in (*found, _hardly_better(study, threshold)) if check]


def _recalls(study: Study, probability: Floats, threshold: float) -> tuple[Floats, int]:
    """The share of each class that is found, and the number of mistakes."""
    matrix = confusion_matrix(study.problem.labels, predict(probability, threshold), len(study.problem.classes))
    return matrix.diagonal() / matrix.sum(axis=1), int(matrix.sum() - matrix.trace())


def _skill(study: Study, threshold: float) -> float:
    """Youden's J. Unlike accuracy, it rewards a threshold that finds a rare class."""
    recalls, _ = _recalls(study, study.probability, threshold)
    return float((recalls.sum() - 1) / (len(recalls) - 1))


def _hardly_better(study: Study, threshold: float) -> Check | None:
    if _skill(study, threshold) >= SKILL:
        return None
    counts, (recalls, mistakes) = np.bincount(study.problem.labels), _recalls(study, study.probability, threshold)
    (commonest, always), worst = baseline(study), int(recalls.argmin())
    accuracy, model = (
        1 - mistakes / counts.sum(),
        f"At a threshold of {threshold:g}, the" if study.has_two_classes else "The",
    )
    sentence = (
        f"{model} model finds {round(recalls[worst] * counts[worst]):,} of the {counts[worst]:,} rows where "
        f"{study.problem.classes[worst].claim}. Its accuracy of {words.percent(accuracy)} "
        f"{'hardly beats' if accuracy > always + 5e-4 else 'does not beat'} always saying {quote(commonest)} "
        f"({words.percent(always)})."
    )
    even = float(np.clip(round(counts[1] / counts.sum(), 2), 0.01, 0.99))
    if study.has_two_classes and _skill(study, even) >= SKILL:
        return Check("trust/baseline", sentence, f"Try a threshold of {even:g}", "set", "threshold", even)
    return Check(
        "trust/baseline", f"{sentence} Other features may do better.", "See its mistakes", "set", "part", "counts"
    )


def _giveaway(study: Study) -> Check | None:
    if not study.giveaway:
        return None
    feature = study.problem.features[study.giveaway.place]
    sentence = (
        f"{quote(feature.short)} alone gives the answer in {words.percent(study.giveaway.accuracy)} of the rows: "
        f"was it known before {quote(study.problem.outcome_name)} was? If not, it is no use for a new case."
    )
    return Check("trust/leak", sentence, "Remove it", "remove", feature.source)


def _uneven_gaps(study: Study) -> Check | None:
    problem = study.problem
    lost = np.bincount(problem.lost_labels, minlength=len(problem.classes))
    totals = lost + np.bincount(problem.labels)
    worst = int((lost / totals).argmax())
    others, overall = totals.sum() - totals[worst], lost.sum() / totals.sum()
    own, rest = lost[worst] / totals[worst], (lost.sum() - lost[worst]) / others
    if own - rest <= max(UNEVEN_LOSS, CLEAR * np.sqrt(overall * (1 - overall) * (1 / totals[worst] + 1 / others))):
        return None
    sentence = (
        f"Gaps leave out {lost[worst]:,} of the {totals[worst]:,} rows where {problem.classes[worst].claim} "
        f"({own:.0%}), but only {rest:.0%} of the others, so the rows that are kept are not typical."
    )
    return Check("trust/gaps", sentence, "Fill the gaps instead", "fill")


def _groups(study: Study) -> Check | None:
    if not (found := study.grouping):
        return None
    feature, claim = study.problem.features[found.place], study.problem.classes[found.label].claim
    one, two, three = (f"{share:.0%} at {written(at)}" for at, share in zip(found.values, found.shares, strict=True))
    sentence = (
        f"The numbers in {quote(feature.short)} may be groups, not amounts: the share of rows where {claim} is "
        f"{one}, {two} and {three}, which no straight line can follow."
    )
    return Check("reading/reference", sentence, "Treat them as groups", "group", feature.name)


def _flattery(study: Study, threshold: float) -> Check | None:
    if study.held_out is None:
        return None
    total = len(study.cases)
    fitted, held = (_recalls(study, probability, threshold)[1] for probability in (study.probability, study.held_out))
    if held - fitted < max(5, FLATTERY * total * (1 - baseline(study)[1])):
        return None
    sentence = (
        f"The model is right for {words.percent(1 - fitted / total)} of the rows that it was fitted on, but for only "
        f"{words.percent(1 - held / total)} of rows that it has not seen, so it is overfitting."
    )
    return Check("trust/folds", sentence, "Count on unseen rows", "set", "rows", "held")


def _few_cases(study: Study) -> Check | None:
    problem = study.problem
    if study.model.penalty or problem.rarest >= CASES_PER_WEIGHT * problem.terms.count:
        return None
    claim = problem.classes[np.bincount(problem.labels).argmin()].claim
    sentence = (
        f"Only {words.count(problem.rarest, 'row')} where {claim} must pin down "
        f"{words.count(problem.terms.count, 'coefficient')}. With fewer than {CASES_PER_WEIGHT} for each, chance "
        "decides much of the fit."
    )
    return Check("reading/wobble", sentence, "Steady it with a penalty", "set", "penalty", "1")
