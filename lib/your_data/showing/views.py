"""The lessons' views, of a learner's own model."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from lib.figures import reliability, threshold_views, words
from lib.figures.view import Panel, Table, View
from lib.model import calibration
from lib.model.metrics import share
from lib.model.softmax import confusion_matrix
from lib.your_data.fitting.study import Study, predict
from lib.your_data.names import quote
from lib.your_data.scene import YourData
from lib.your_data.showing.checks import baseline
from lib.your_data.showing.explanation import source_of_counts
from lib.your_data.showing.odds import odds_panel
from lib.your_data.showing.picture import Picture

BINS = 10
COSTS = "miss", "alarm"
RATES = {
    "recall": "Recall (sensitivity)",
    "specificity": "Specificity",
    "precision": "Precision",
    "accuracy": "Accuracy",
}


def _model_panels(picture: Picture, threshold: float) -> list[Panel]:
    study, rows = picture.study, picture.rows
    return picture.panels(threshold, predict(study.probability[rows], threshold) != study.problem.labels[rows])


def _model_caption(picture: Picture) -> str:
    """Says why a ring may be on the right side of the boundary."""
    study = picture.study
    sentences = [source_of_counts(study)]
    if study.folds is not None:
        sentences.append("The model drawn is fitted on all rows; rings follow the cross-validated predictions.")
    if picture.held:
        sentences.append(f"The slice holds {picture.held}. Rings use each row's own values.")
    if picture.stacks:
        sentences.append("A number says how many rows share a mark.")
        sentences += ["One such as 3/40 says that 3 of them are mistakes."] * bool(
            picture.held or study.folds is not None
        )
    if len(picture.rows) < len(study.cases):
        sentences.append(f"A random {len(picture.drawn):,} rows are drawn; the fit and the counts use them all.")
    return " ".join(sentences)


def _with_rates(view: View, study: Study, *names: str) -> View:
    """In the words of a medical paper too. Accuracy always has the baseline beside it."""
    facts, (commonest, always) = dict(view.facts), baseline(study)
    if study.has_two_classes:
        facts["specificity"] = share(facts["cleared"], facts["cleared"] + facts["false_alarms"])
    readouts = {"Mistakes": f"{facts['mistakes']:,}"} if "mistakes" in names else {}
    readouts |= {label: words.percent(facts[name]) for name, label in RATES.items() if name in names}
    if "accuracy" in names:
        readouts[f"Always saying {quote(commonest)}"] = words.percent(always)
    if "auc" in names:
        readouts["Area under the ROC curve (AUC)"] = words.fixed(facts["auc"], 3)
    return replace(view, readouts=readouts)


def _fit(picture: Picture, scene: YourData) -> View:
    panels = _model_panels(picture, scene.threshold)
    view = threshold_views.mistakes(picture.study.decisions, scene.threshold, _model_caption(picture), panels)
    return _with_rates(view, picture.study, "mistakes", "accuracy")


def _odds(picture: Picture, scene: YourData) -> View:
    study = picture.study
    panel, key = odds_panel(study)
    if not study.has_two_classes:
        return replace(_several(picture, scene), panels=[panel], caption=f"{key} {source_of_counts(study)}")
    caption = f"{key} {source_of_counts(study)}{study.decisions.sample_note}"
    panels = [panel, study.decisions.strip_panel(scene.threshold)]
    view = threshold_views.mistakes(study.decisions, scene.threshold, caption, panels)
    return _with_rates(view, study, "mistakes", "accuracy")


def _new_case(picture: Picture, scene: YourData) -> View:
    study, case = picture.study, picture.centre
    classes, probability = study.problem.classes, study.model.probability(case[None])
    predicted, chances = int(predict(probability, scene.threshold)[0]), probability[0].tolist()
    listed = range(study.has_two_classes, len(classes))
    readouts = {f"Probability that {classes[label].claim}": words.chance(chances[label]) for label in listed}
    why = "That is the likeliest class."
    if study.has_two_classes:
        why = f"The probability {'reaches' if predicted else 'is below'} the threshold of {scene.threshold:g}."
    sentences = [f"For this case, the model predicts that {classes[predicted].claim}.", why]
    for feature, value, (low, high) in zip(study.problem.features, case, study.extremes.T, strict=True):
        if not low <= value <= high:
            seen = f"{words.significant(low, 4)} to {words.significant(high, 4)}"
            sentences.append(f"Be careful: the model has only seen {feature.short} from {seen}.")
    readouts["Prediction"] = classes[predicted].label
    return View(_model_panels(picture, scene.threshold), readouts, " ".join(sentences), facts={"probability": chances})


def _counts(picture: Picture, scene: YourData) -> View:
    decisions = picture.study.decisions
    source = source_of_counts(picture.study) + decisions.sample_note
    view = threshold_views.counts(decisions, scene.threshold, source, [decisions.strip_panel(scene.threshold)])
    return _with_rates(view, picture.study, *RATES)


def _costs(picture: Picture, scene: YourData) -> View:
    study = picture.study
    return threshold_views.costs(study.decisions, scene.threshold, scene.miss, scene.alarm, source_of_counts(study))


def _curves(picture: Picture, scene: YourData) -> View:
    view = threshold_views.curves(picture.study.decisions, scene.threshold, source_of_counts(picture.study))
    return _with_rates(view, picture.study, "recall", "specificity", "precision", "auc")


def _calibration(picture: Picture, scene: YourData) -> View:
    cases, probability = picture.study.cases, picture.study.probability[:, 1]
    bins = calibration.reliability(probability, cases.labels, BINS)
    facts = {"error": bins.error, "brier": calibration.brier_score(probability, cases.labels)}
    readouts = {"Calibration error": reliability.error_text(bins.error), "Brier score": words.fixed(facts["brier"], 3)}
    panels = [reliability.diagram(bins, positive=cases.class_names[1]), reliability.histogram(probability)]
    return View(panels, readouts, source_of_counts(picture.study), facts=facts)


def _several(picture: Picture, scene: YourData) -> View:
    cases = picture.study.cases
    matrix = confusion_matrix(cases.labels, predict(picture.study.probability, 0), len(cases.class_names))
    mistakes = len(cases) - int(matrix.trace())
    facts = {"mistakes": mistakes, "accuracy": 1 - mistakes / len(cases), "matrix": matrix.tolist()}
    view = _with_rates(View([], facts=facts), picture.study, "mistakes", "accuracy")
    if scene.part != "counts":
        return replace(view, panels=_model_panels(picture, 0), caption=_model_caption(picture))
    # Letters head the columns, so that eight classes fit on a phone.
    letters, names = "ABCDEFGH"[: len(matrix)], cases.class_names
    rows = [(f"{letters[at]}: {names[at]}", *(f"{count:,}" for count in row)) for at, row in enumerate(matrix.tolist())]
    title = f"Confusion matrix for {picture.study.problem.outcome_name}: true classes down, predicted classes across"
    return replace(view, caption=source_of_counts(picture.study), table=Table(title, ("", *letters), rows))


class ReportPart(NamedTuple):
    lead: str  # says what to look for
    view: Callable[[Picture, YourData], View]
    sliders: tuple[str, ...] = ("threshold",)

    def draw(self, picture: Picture, scene: YourData) -> View:
        """The first panel names the outcome, so that a saved figure still says what it is about."""
        view, outcome = self.view(picture, scene), picture.study.problem.outcome_name
        first = [panel._replace(title=f"Predicting {outcome}. {panel.title}") for panel in view.panels[:1]]
        return replace(view, panels=[*first, *view.panels[1:]])


ODDS_RATIOS = ReportPart(
    "Which features raise the odds, and which lower them? A dot to the right of 1 raises them.", _odds
)
NEW_CASE = "Type the values of a case that is not in your table, and see what the model makes of it."
TWO_CLASSES = {
    "fit": ReportPart("The marks are your rows. Move the threshold, and watch which rows the model gets wrong.", _fit),
    "predict": ReportPart(NEW_CASE, _new_case),
    "counts": ReportPart("There are two kinds of mistake. Can you make one rarer, and the other no commoner?", _counts),
    "costs": ReportPart("Say what each mistake costs, and find the cheapest threshold.", _costs, ("threshold", *COSTS)),
    "curves": ReportPart(
        "Each curve shows every threshold at once. An AUC of 0.5 is guessing, and 1 is perfect.", _curves
    ),
    "calibration": ReportPart(
        "If 70% of the rows given 0.7 are positive, the dots follow the diagonal.", _calibration, ()
    ),
}
SEVERAL_CLASSES = {
    "fit": ReportPart("The marks are your rows. The model predicts the likeliest class for each.", _several, ()),
    "predict": ReportPart(NEW_CASE, _new_case, ()),
    "counts": ReportPart(
        "Which classes does the model mix up? The right predictions are on the diagonal.", _several, ()
    ),
}
