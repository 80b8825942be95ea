# %% [markdown]
# # The model forecasts, and we decide
#
# Logistic regression gives each case a probability. A threshold turns that probability into a decision. Moving it
# trades one kind of mistake for the other, while the model stays the same.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
from io import StringIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# %% [markdown] tags=["cancer"]
# ## Real tumours
#
# These 569 diagnoses come with scikit-learn (Wolberg, Street and Mangasarian, CC BY 4.0). It codes malignant as 0, so
# we turn the labels round: class 1 is the one that we are looking for.

# %%
cancer = load_breast_cancer(as_frame=True)
X, y = cancer.data[["mean radius", "mean texture"]], 1 - cancer.target
names = ["Benign", "Malignant"]

# %% [markdown] tags=["fraud"]
# ## Simulate rare fraud
#
# About 4 payments in 100 are fraud. A fraud tends to be more unusual in both its amount and its place.

# %%
random = np.random.RandomState(0)
y = pd.Series(random.rand(100_000) < 0.04).astype(int)
X = pd.DataFrame(random.randn(len(y), 2) + np.outer(y, [2.4, 2.2]), columns=["unusual_amount", "unusual_place"])
names = ["Genuine", "Fraud"]

# %% [markdown] tags=["penguins"]
# ## Real penguins
#
# Gorman, Williams and Fraser measured these birds at Palmer Station, Antarctica (CC0).

# %%
DATA = Path("data/penguins.csv").read_text(encoding="utf-8")

# %%
NEGATIVE = "Adelie"  # class 0
POSITIVE = "Chinstrap"  # class 1
FEATURES = ["bill_length_mm", "bill_depth_mm"]

names = [NEGATIVE, POSITIVE]
penguins = pd.read_csv(StringIO(DATA)).dropna(subset=FEATURES)
birds = penguins[penguins["species"].isin(names)]
X, y = birds[FEATURES], (birds["species"] == POSITIVE).astype(int)

# %% [markdown] tags=["held"]
# ## Hold some cases out
#
# We set aside 30% of each class, and test the model only on those. In your own work,
# `train_test_split(X, y, stratify=y)` does this. Here we do it by hand, to pick the same cases as the lesson.

# %%
SEED = 0

random = np.random.RandomState(SEED)
held_out = []
for label in (0, 1):
    rows = random.permutation(y.index[y == label])
    held_out.extend(rows[: round(0.3 * len(rows))])

X_train, y_train = X.drop(held_out), y.drop(held_out)
X_test, y_test = X.loc[held_out], y.loc[held_out]

# %% [markdown] tags=["fitted"]
# ## Which cases do we count?
#
# Here we test the model on the same cases that it learns from. That tends to flatter it, so in your own work hold some
# out, with `train_test_split`.

# %%
X_train, y_train = X, y
X_test, y_test = X, y

# %% [markdown]
# ## Fit the model
#
# The scaler puts both features on the same scale. The solver and `tol` only ask for a very exact fit.

# %%
model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-10))
model.fit(X_train, y_train)
probability = model.predict_proba(X_test)[:, 1]

# %% [markdown] tags=["decide", "counts", "curves", "rule", "costs", "doubt", "stranger"]
# ## Decide
#
# `model.predict` always uses a threshold of 0.5. To choose our own, we compare the probabilities with it.

# %%
THRESHOLD = 0.5

predicted = (probability >= THRESHOLD).astype(int)
(true_negatives, false_positives), (false_negatives, true_positives) = metrics.confusion_matrix(y_test, predicted)

print("False negatives (misses):", false_negatives)
print("False positives (false alarms):", false_positives)
print("Mistakes:", false_negatives + false_positives)
print(f"Accuracy: {metrics.accuracy_score(y_test, predicted):.1%}")

# %%
across, up = X.columns
shown = X_test.assign(label=y_test, wrong=predicted != y_test).head(2000)  # more would hide each other
wrong = shown[shown["wrong"]]
x1, x2 = np.meshgrid(*np.linspace(X.min(), X.max(), 150).T)
grid = pd.DataFrame({across: x1.ravel(), up: x2.ravel()})
grid_probability = model.predict_proba(grid)[:, 1].reshape(x1.shape)

fig, ax = plt.subplots(layout="constrained")
ax.contour(x1, x2, grid_probability, levels=[THRESHOLD], colors="black")
for label, group in shown.groupby("label"):
    ax.scatter(group[across], group[up], s=18, marker="o^"[label], label=names[label])
ax.scatter(wrong[across], wrong[up], s=110, facecolors="none", edgecolors="black", label="Mistake")
ax.set(title=f"{len(shown):,} cases, and the boundary at a threshold of {THRESHOLD}", xlabel=across, ylabel=up)
ax.use_sticky_edges = False
ax.legend()
plt.show()

# %% [markdown] tags=["counts", "curves"]
# ## Two kinds of mistake
#
# Precision asks how many of the predicted positives are real. Recall, or sensitivity, asks how many of the real
# positives we caught, and specificity asks the same of the negatives. F1 is high only if precision and recall both are.

# %%
if predicted.any():  # with no predicted positives there is no precision
    print(f"Precision: {true_positives / (true_positives + false_positives):.1%}")
print(f"Recall: {true_positives / (true_positives + false_negatives):.1%}")
print(f"Specificity: {true_negatives / (true_negatives + false_positives):.1%}")
print(f"F1: {metrics.f1_score(y_test, predicted):.1%}")

metrics.ConfusionMatrixDisplay.from_predictions(
    y_test, predicted, display_labels=names, values_format=",", cmap="Purples", colorbar=False
)
plt.show()

# %% [markdown] tags=["curves"]
# ## Every threshold at once
#
# Each threshold is one point on these curves. The area under the ROC curve, or AUC, does not depend on our choice.

# %%
print(f"AUC: {metrics.roc_auc_score(y_test, probability):.3f}")

false_positive_rate, true_positive_rate, _ = metrics.roc_curve(y_test, probability)
precision, recall, _ = metrics.precision_recall_curve(y_test, probability)

fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4.5), layout="constrained")
left.plot(false_positive_rate, true_positive_rate, color="black")
left.plot([0, 1], [0, 1], ":", color="grey", label="Guessing")
left.plot(predicted[y_test == 0].mean(), predicted[y_test == 1].mean(), "o", label="Your threshold")
left.set(title="ROC curve", xlabel="False positive rate", ylabel="Recall")
left.legend()
right.plot(recall, precision, color="black")
right.set(title="Precision against recall", xlabel="Recall", ylabel="Precision", ylim=(-0.05, 1.05))
plt.show()

# %% [markdown] tags=["rule", "costs"]
# ## Put a price on mistakes
#
# If the probabilities can be trusted, the cheapest threshold in the long run is the cost of a false alarm, divided by
# the two costs together. We can check that rule by trying every threshold.

# %%
MISS_COST = 9
FALSE_ALARM_COST = 1


def total_cost(threshold):
    misses = np.sum(probability[y_test == 1] < threshold)
    false_alarms = np.sum(probability[y_test == 0] >= threshold)
    return misses * MISS_COST + false_alarms * FALSE_ALARM_COST


thresholds = np.arange(1, 100) / 100
costs = pd.Series([total_cost(threshold) for threshold in thresholds], index=thresholds)
rule = FALSE_ALARM_COST / (FALSE_ALARM_COST + MISS_COST)
cheapest = costs.index[costs == costs.min()]  # several may tie, and then we take the middle one

print("Cost at this threshold:", total_cost(THRESHOLD))
print(f"Cheapest threshold: {cheapest[len(cheapest) // 2]:.2f}")
print(f"The cost rule says: {rule:.2f}")

fig, ax = plt.subplots(layout="constrained")
ax.plot(costs, color="black")
ax.plot(THRESHOLD, total_cost(THRESHOLD), "o", label="Your threshold")
ax.axvline(rule, color="grey", linestyle="--", label="The cost rule")
ax.set(title="What each threshold costs", xlabel="Threshold", ylabel="Total cost", ylim=(0, None))
ax.legend()
plt.show()

# %% [markdown] tags=["doubt"]
# ## Which cases deserve a second look?
#
# A very small change would reverse our decision on the cases nearest to the threshold.

# %%
results = X_test.assign(probability=probability, predicted=predicted, really=y_test)
nearest = results.iloc[np.argsort(abs(probability - THRESHOLD), kind="stable")[:6]]

print(nearest.round(3).to_string(index=False))
print("Mistakes among these six:", (nearest["predicted"] != nearest["really"]).sum())

# %% [markdown] tags=["sure"]
# ## What does a forecast mean?
#
# Gather the cases that got about the same forecast. If the model can be trusted, about that share are positive.

# %%
FORECAST = 0.7

alike = y_test[(probability >= FORECAST - 0.01) & (probability < FORECAST + 0.01)]
print("Cases with about this forecast:", len(alike))
print(f"Really positive: {alike.mean():.1%}")
print(f"Really negative: {1 - alike.mean():.1%}")

fig, ax = plt.subplots(layout="constrained")
ax.bar_label(ax.bar(names, np.bincount(alike, minlength=2), color=["tab:blue", "tab:orange"]))
ax.set(title=f"What the cases with a forecast near {FORECAST} really were", ylabel="Cases")
plt.show()

# %% [markdown] tags=["stranger"]
# ## A stranger
#
# The model knows only two species. Shown a Gentoo, it must choose one of them, and it can be very sure of a wrong
# answer.

# %%
gentoo_probability = model.predict_proba(penguins.loc[penguins["species"] == "Gentoo", FEATURES])[:, 1]
print("Gentoos predicted positive:", (gentoo_probability >= THRESHOLD).sum())
print("Gentoos given 0.97 or more:", (gentoo_probability >= 0.97).sum())

fig, ax = plt.subplots(layout="constrained")
ax.hist(gentoo_probability, bins=20, range=(0, 1), color="tab:green")
ax.set(title="The model's forecasts for Gentoos", xlabel=f"Probability of {POSITIVE}", ylabel="Gentoos")
plt.show()

# %% [markdown] tags=["decide", "counts", "curves", "rule", "costs", "doubt"]
# ## Try this
#
# Find the highest threshold that gives no false negatives. How many false positives does it cost you?
