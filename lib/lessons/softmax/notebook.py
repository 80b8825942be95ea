# %% [markdown]
# # More than two classes
#
# With several classes, each one gets a score of its own. Softmax turns the scores into probabilities that add up to 1.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
from io import StringIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# %% [markdown] tags=["shares", "shift", "two"]
# ## Softmax
#
# Raise $e$ to each score, which makes them all positive. Then divide each by their total.

# %%
SCORES = {"Adelie": 2.0, "Chinstrap": 1.0, "Gentoo": -0.5}


def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum()


# %% [markdown] tags=["shares", "shift"]
# ## From scores to shares
#
# Adding the same number to every score changes no probability. Dividing the scores by a temperature above 1 makes the
# probabilities more even, and keeps their order.

# %%
ADD_TO_ALL = 0.0
TEMPERATURE = 1.0

table = pd.DataFrame({"Score": pd.Series(SCORES) + ADD_TO_ALL})
table["Exponential"] = np.exp(table["Score"] / TEMPERATURE)
table["Probability"] = softmax(table["Score"] / TEMPERATURE)

print(f"The exponentials add up to: {table['Exponential'].sum():.4g}")
for species, probability in table["Probability"].items():
    print(f"{species}: {probability:.3f}")

fig, axes = plt.subplots(1, 3, figsize=(10, 3.5), layout="constrained")
for ax, column in zip(axes, table.columns, strict=True):
    ax.bar_label(ax.bar(table.index, table[column], color=["tab:blue", "tab:orange", "tab:green"]), fmt="%.3g")
    ax.set(title=column, ymargin=0.15)
plt.show()

# %% [markdown] tags=["two"]
# ## Two classes give the sigmoid
#
# With two scores, only the gap between them matters. Softmax is then the sigmoid of that gap.

# %%
gap = SCORES["Chinstrap"] - SCORES["Adelie"]
print(f"Gap: {gap:.1f}")
print(f"Softmax: {softmax([SCORES['Adelie'], SCORES['Chinstrap']])[1]:.3f}")
print(f"Sigmoid of the gap: {1 / (1 + np.exp(-gap)):.3f}")

gaps = np.linspace(-6, 6, 121)
fig, ax = plt.subplots(layout="constrained")
ax.plot(gaps, 1 / (1 + np.exp(-gaps)), color="black", label="Sigmoid of the gap")
ax.plot(gaps[::5], [softmax([0, gap])[1] for gap in gaps[::5]], "^", color="tab:orange", label="Softmax of two scores")
ax.axvline(gap, color="grey", linestyle=":", label="Your gap")
ax.set(xlabel="Chinstrap score - Adelie score", ylabel="Probability of Chinstrap")
ax.legend()
plt.show()

# %% [markdown] tags=["draw"]
# ## Your points
#
# Each point is $x_1$, $x_2$ and a label.

# %%
POINTS = [(-2, -1, 0), (2, -1, 1), (0, 2, 2)]

points = pd.DataFrame(POINTS, columns=["x1", "x2", "label"])
X, y = points[["x1", "x2"]], "Class " + points["label"].astype(str)

# %% [markdown] tags=["species", "rest"]
# ## Three species of penguin
#
# Gorman, Williams and Fraser measured these birds at Palmer Station, Antarctica (CC0).

# %%
DATA = Path("data/penguins.csv").read_text(encoding="utf-8")

# %%
FEATURES = ["bill_length_mm", "bill_depth_mm"]

penguins = pd.read_csv(StringIO(DATA)).dropna(subset=FEATURES)
X, y = penguins[FEATURES], penguins["species"]

# %% [markdown] tags=["species", "rest", "draw"]
# ## Fit a score for each class
#
# Given three classes or more, `LogisticRegression` uses softmax. Given two, it fits one set of weights for the gap
# between their scores. That doubles the effect of the penalty, so we double `C` to get the same model as softmax.

# %%
C = 2 if y.nunique() == 2 else 1
regression = LogisticRegression(solver="newton-cg", tol=1e-8)
if hasattr(regression, "alpha"):  # scikit-learn 1.10 replaced C with alpha, which is 1 / C
    regression.set_params(alpha=1 / C)
else:
    regression.set_params(C=C)
model = make_pipeline(StandardScaler(), regression).fit(X, y)
predicted = model.predict(X)

print(pd.crosstab(y, predicted, rownames=["really"], colnames=["predicted"]))
print("Mistakes:", (predicted != y).sum())

# %%
across, up = X.columns
margin = 0.07 * (X.max() - X.min()) + 0.2
x1, x2 = np.meshgrid(*np.linspace(X.min() - margin, X.max() + margin, 300).T)
winner = model.predict_proba(pd.DataFrame({across: x1.ravel(), up: x2.ravel()})).argmax(axis=1).reshape(x1.shape)
wrong = X[predicted != y]

fig, ax = plt.subplots(layout="constrained")
for place, name in enumerate(model.classes_):
    ax.contourf(x1, x2, winner == place, levels=[0.5, 1.5], colors=f"C{place}", alpha=0.15)
    ax.scatter(X.loc[y == name, across], X.loc[y == name, up], s=18, marker="o^sDP"[place], label=name)
ax.scatter(wrong[across], wrong[up], s=110, facecolors="none", edgecolors="black", label="Mistake")
ax.set(title="Each region goes to the class with the highest score", xlabel=across, ylabel=up)
fig.legend(loc="outside lower center", ncols=6)
plt.show()

# %% [markdown] tags=["species", "rest"]
# ## Ask about a new bird

# %%
NEW_BIRD = [38.0, 18.3]  # its two measurements

new_bird = pd.DataFrame([NEW_BIRD], columns=FEATURES)
answers = pd.DataFrame({"Softmax": model.predict_proba(new_bird)[0]}, index=model.classes_)
for species, probability in answers["Softmax"].items():
    print(f"{species}: {probability:.3f}")
print(f"Highest probability: {answers['Softmax'].max():.3f}")

# %% [markdown] tags=["rest"]
# ## One-vs-rest
#
# We could instead fit three separate models, each asking "this species or not?". Nothing makes their answers add up
# to 1.

# %%
for species in model.classes_:
    yes_or_no = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cg", tol=1e-8)).fit(X, y == species)
    answers.loc[species, "Three sigmoids"] = yes_or_no.predict_proba(new_bird)[0, 1]

print(f"The three sigmoids add up to: {answers['Three sigmoids'].sum():.3f}")

answers.plot.bar(title="Two ways to answer for the new bird", ylabel="Probability", rot=0, color=["black", "silver"])
plt.show()

# %% [markdown] tags=["shares", "shift", "two"]
# ## Try this
#
# Find scores that give Chinstrap a probability of 0.9. Then find different scores that do the same.

# %% [markdown] tags=["species", "rest"]
# ## Try this
#
# Invent a bird that is far larger than any real penguin. Does the model admit that it has never seen one like it?
