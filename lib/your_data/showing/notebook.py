"""A notebook that does the whole job on the learner's own file. Values go in as Python literals, so text stays text."""

from pathlib import PurePath
from pprint import pformat

import numpy as np

from lib.scripts.script import Script
from lib.your_data.fitting.study import Study
from lib.your_data.original import Original
from lib.your_data.scene import YourData
from lib.your_data.showing.notebook_reading import corrections, is_day_first, reader

FEWEST_CASES = 10  # of each class: two for the test, and some for each fold
ENGINES = {".xlsx": ("openpyxl", "openpyxl"), ".xls": ("xlrd", "xlrd"), ".ods": ("odf", "odfpy")}
OPERATORS = {"at least": ">=", "above": ">", "below": "<", "at most": "<="}

READ = """\
# %% [markdown]
# # From your table to predictions for new cases
#
# This notebook reads your file, locks some rows away, builds a model on the others, and tests it once.
# Put the file beside the notebook, or upload it in Colab, and run everything.
# It needs `pip install pandas scikit-learn{excel}`.

# %%
FILE = {file!r}
NEW_FILE = None  # the name of a file of new cases, with the same columns. It needs no outcome.

OUTCOME = {outcome!r}
NUMBERS = {numbers}
CATEGORIES = {categories}

# %% [markdown]
# ## Read the file
#
# It is read as Boundary Lab read it, with your answers about unclear cells. If you change the file, check `NOT_CASES`.

# %%
from itertools import compress

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

NOT_CASES = {not_cases}  # the numbers of rows such as totals and notes
MEANS = {means}  # cells that stand for something else, where "" is a gap
PATTERNS = {patterns}  # these make a number plain


def read(path, not_cases=()):
    skip = [number - 1 for number in not_cases]
    table = {call}
    table = table.rename(columns={renaming}).fillna("")
    return table[table.ne("").any(axis=1)]


def column(table, name, is_number):
    cells = table[name].str.strip().replace(MEANS.get(name, {{}}))
    for pattern, replacement in PATTERNS.get(name, []):
        cells = cells.str.replace(pattern, replacement, regex=True)
    return pd.to_numeric(cells, errors="coerce").astype(float) if is_number else cells


def features(table):
    return pd.DataFrame({{name: column(table, name, name in NUMBERS) for name in NUMBERS + CATEGORIES}})


CLASSES = {classes}  # counted from 0
table = read(FILE, NOT_CASES)
outcome = column(table, OUTCOME, is_number={outcome_is_number})
y = {labels}.dropna().astype(int)
X = features(table).loc[y.index]
print(y.map(dict(enumerate(CLASSES))).value_counts().to_string(header=False))
"""
AT_RANDOM = """\
# %% [markdown]
# ## Lock a test set away
#
# A random fifth of the rows is kept for the final test. Nothing before that test may look at them.

# %%
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, stratify=y, random_state=0)
"""
BY_DATE = """\
# %% [markdown]
# ## Lock a test set away
#
# The model will be used on the future, so the latest fifth of the rows is kept for the final test.
# Nothing before that test may look at them. Check that the date which is printed makes sense.

# %%
dates = table.loc[y.index, {date!r}].str.strip()
dates = {dates}
first = dates.dropna().quantile(0.8, interpolation="higher")
is_late = dates >= first
X_train, X_test, y_train, y_test = X[~is_late], X[is_late], y[~is_late], y[is_late]
print(f"The test set has {{is_late.sum()}} rows, from {{first}} on.")
"""
MODEL = """\
# %% [markdown]
# ## Build the model
#
# Everything that learns from data is inside one pipeline, so it never learns from the rows that it is judged on.
# A number's gaps get the median, and a column that says where they were. A category's gaps are a level of their own.
#
# Cross-validation then predicts each training row with a model that was fitted without it. The baseline gives every
# row the same probabilities. A useful model has a clearly lower log loss.

# %%
regression = LogisticRegression(max_iter=1000)
{penalty}powers = PolynomialFeatures(degree={degree}, include_bias=False)
columns = make_column_transformer(
    (make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), powers, StandardScaler()), NUMBERS),
    (MissingIndicator(error_on_new=False), NUMBERS),
    (OneHotEncoder(handle_unknown="ignore", sparse_output=False), CATEGORIES),
)
model = make_pipeline(columns, regression)

folds = StratifiedKFold(5, shuffle=True, random_state=0)
unseen = cross_val_predict(model, X_train, y_train, cv=folds, method="predict_proba")
shares = np.bincount(y_train) / len(y_train)
print(f"Log loss of the model:    {{metrics.log_loss(y_train, unseen):.3f}}")
print(f"Log loss of the baseline: {{metrics.log_loss(y_train, np.tile(shares, (len(y_train), 1))):.3f}}")
"""
PENALTY = """\
# The penalty that you chose. scikit-learn 1.10 replaced C with alpha, which is 1 / C.
regression.set_params(**{{"alpha": {penalty!r}}} if hasattr(regression, "alpha") else {{"C": 1 / {penalty!r}}})
"""
THRESHOLD = """\
# %% [markdown]
# ## Pick the threshold
#
# It is the one whose mistakes cost least, on the cross-validated predictions. Put in the costs that you really face.

# %%
MISS_COST, ALARM_COST = {miss:g}, {alarm:g}{why_costs}


def cost(truth, predicted):
    return MISS_COST * (truth > predicted).sum() + ALARM_COST * (truth < predicted).sum()


threshold = min(np.arange(1, 100) / 100, key=lambda tried: cost(y_train, unseen[:, 1] >= tried))
print("Threshold:", threshold)


def predict(probability):
    return (probability[:, 1] >= threshold).astype(int)


def measures(truth, predicted):
    return {{
        "Accuracy": metrics.accuracy_score(truth, predicted),
        "Recall (sensitivity)": metrics.recall_score(truth, predicted, zero_division=np.nan),
        "Specificity": metrics.recall_score(truth, predicted, pos_label=0, zero_division=np.nan),
        "Precision": metrics.precision_score(truth, predicted, zero_division=np.nan),
        "Cost": cost(truth, predicted),
    }}
"""
LIKELIEST = """\
# %% [markdown]
# ## Predict the likeliest class
#
# With several classes there is no threshold to pick.

# %%
def predict(probability):
    return probability.argmax(axis=1)


def measures(truth, predicted):
    recalls = {{f"Recall: {{name}}": (predicted == label)[truth == label].mean() for label, name in enumerate(CLASSES)}}
    return {{"Accuracy": metrics.accuracy_score(truth, predicted)}} | recalls
"""
TEST_AND_USE = """\
# %% [markdown]
# ## Test it once
#
# These are the numbers to report. If you change the model after seeing them, they no longer hold for new cases.

# %%
predicted = pd.Series(predict(model.fit(X_train, y_train).predict_proba(X_test)), y_test.index)
always = pd.Series(shares.argmax(), y_test.index)
report = pd.DataFrame({{"Model": measures(y_test, predicted), "Always the commonest": measures(y_test, always)}})
print(report.round(3).to_string())

# %% [markdown]
# ## Score a new file
#
# The final model is fitted on all rows. Set `NEW_FILE` at the top, and its cases are saved with their predictions.

# %%
if NEW_FILE:
    new = read(NEW_FILE)
    X_new = features(new)
    probability = model.fit(X, y).predict_proba(X_new)
    new[[f"Probability that {{name}}" for name in CLASSES]] = probability
    new["Predicted"] = np.array(CLASSES)[predict(probability)]

    # A total, a code for a missing answer or a new category gets a prediction too, which means nothing.
    strange = {{name: (X_new[name] < X[name].min()) | (X_new[name] > X[name].max()) for name in NUMBERS}}
    strange |= {{name: ~X_new[name].isin(X[name]) for name in CATEGORIES}}
    new["Unlike any row seen, in"] = [", ".join(compress(strange, row)) for row in zip(*strange.values())]
    new.to_csv("scored.csv", index=False, encoding="utf-8-sig")
    doubtful = new.iloc[:, -1].ne("").sum()
    print(f"Saved {{len(new)}} rows in scored.csv. Check the {{doubtful}} that have a note in its last column.")
"""


def _labels(study: Study, original: Original) -> str:
    """The code that turns `outcome` into classes."""
    rule = study.problem.request.outcome
    column = original.columns[rule.column].meant
    if rule.rule == "split":
        return f"(outcome.dropna() {OPERATORS[rule.positive]} {rule.split!r})"
    labels, _ = rule.classes(column)
    values, first_rows = np.unique(column.values()[labels >= 0], return_index=True)
    keys = values.tolist() if column.is_number else map(column.text, values)
    return f"outcome.map({dict(zip(keys, labels[labels >= 0][first_rows].tolist(), strict=True))!r})"


def _costs(study: Study, scene: YourData) -> dict[str, object]:
    """Equal costs would often give up on a rare class, so unless they were set, each class counts equally."""
    negatives, positives = np.bincount(study.problem.labels)[:2]
    if (scene.miss, scene.alarm) != (YourData().miss, YourData().alarm):
        return {"miss": scene.miss, "alarm": scene.alarm, "why_costs": ""}
    miss, alarm = (round(max(1, one / other), 1) for one, other in ((negatives, positives), (positives, negatives)))
    return {"miss": miss, "alarm": alarm, "why_costs": "  # with these, both classes count about equally"}


def script_of(study: Study, scene: YourData, file_name: str, date: str, original: Original) -> Script:
    """`date` names the column whose latest rows are the test set. Without one, they are chosen at random."""
    request, columns = study.problem.request, original.columns
    used = [request.outcome.column, *request.features]
    corrected = {name: corrections(columns[name]) for name in used}
    engine, package = ENGINES.get(PurePath(file_name).suffix.lower(), ENGINES[".xlsx"])
    call, renaming = reader(original, [*used, date] if date else used, engine)
    dates = 'pd.to_numeric(dates, errors="coerce")'
    if date and not columns[date].meant.is_number:
        dates = (
            f'pd.to_datetime(dates, dayfirst={is_day_first(columns[date])}, format="mixed", errors="coerce", utc=True)'
        )
    literals = {
        "numbers": [name for name in request.features if columns[name].meant.is_number],
        "categories": [name for name in request.features if not columns[name].meant.is_number],
        "not_cases": original.table.not_cases.tolist(),
        "means": {name: means for name, (means, _) in corrected.items() if means},
        "patterns": {name: patterns for name, (_, patterns) in corrected.items() if patterns},
        "classes": [one.whole for one in study.problem.classes],
    }
    pieces = READ, BY_DATE if date else AT_RANDOM, MODEL, THRESHOLD if study.has_two_classes else LIKELIEST
    return Script(
        "\n".join([*pieces, TEST_AND_USE]).format(
            **{key: pformat(value, width=100, compact=True, sort_dicts=False) for key, value in literals.items()},
            **_costs(study, scene),
            file=file_name,
            excel=f" {package}" if original.table.reading.sheet else "",
            outcome=used[0],
            outcome_is_number=columns[used[0]].meant.is_number,
            labels=_labels(study, original),
            call=call,
            renaming=renaming,
            date=date,
            dates=dates,
            degree=request.degree,
            penalty=PENALTY.format(penalty=request.penalty) if request.penalty else "",
        )
    )


def notebook(study: Study, scene: YourData, file_name: str, date: str, original: Original) -> bytes:
    return script_of(study, scene, file_name, date, original).notebook().encode()
