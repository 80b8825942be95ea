# %% [markdown]
# # Curved boundaries from a linear model
#
# Logistic regression draws a straight boundary in the features that it is given. Give it squares and products as well,
# called polynomial features, and that boundary is a curve in the original picture.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
from io import StringIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from scipy.special import expit as sigmoid
from scipy.special import log_expit as log_sigmoid
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

# %% [markdown]
# ## A way to draw any boundary
#
# We score a fine grid of places, and trace the contour where the score is 0.


# %%
def draw(ax, score_of, X, y, names):
    margin = 0.1 * (X.max() - X.min()) + 0.2
    x1, x2 = np.meshgrid(*np.linspace(X.min() - margin, X.max() + margin, 120).T)
    grid = pd.DataFrame(np.column_stack([x1.ravel(), x2.ravel()]), columns=X.columns)
    score = np.reshape(score_of(grid), x1.shape)
    colours = LinearSegmentedColormap.from_list("classes", ["tab:blue", "white", "tab:orange"])
    ax.contourf(x1, x2, sigmoid(score), levels=np.linspace(0, 1, 11), cmap=colours, alpha=0.3)
    ax.contour(x1, x2, score, levels=[0], colors="black")
    for label, name in enumerate(names):
        ax.scatter(*X[y == label].to_numpy().T, s=20, marker="o^"[label], label=name)
    ax.set(xlabel=X.columns[0], ylabel=X.columns[1])
    ax.legend(loc="upper right")


# %% [markdown] tags=["draw"]
# ## Your points
#
# Each point is $x_1$, $x_2$ and a label. All of them are used for training, so the loss cannot reveal overfitting.

# %%
POINTS = [(-1, -1, 0), (1, 1, 0), (-1, 1, 1), (1, -1, 1)]

points = pd.DataFrame(POINTS, columns=["x1", "x2", "label"])
X_train, y_train = points[["x1", "x2"]], points["label"]
names = ["Class 0", "Class 1"]

# %% [markdown] tags=["penguins"]
# ## Real penguins
#
# Gorman, Williams and Fraser measured these birds at Palmer Station, Antarctica (CC0). We hold out half of each
# species. In your own work `train_test_split` does this; here we do it by hand, to pick the same birds as the lesson.

# %%
DATA = Path("data/penguins.csv").read_text(encoding="utf-8")

# %%
SEED = 0

names = ["Adelie", "Chinstrap"]
penguins = pd.read_csv(StringIO(DATA)).dropna(subset="bill_length_mm")
birds = penguins[penguins["species"].isin(names)]
X, y = birds[["bill_length_mm", "bill_depth_mm"]], (birds["species"] == "Chinstrap").astype(int)

random = np.random.RandomState(SEED)
held_out = []
for label in (0, 1):
    rows = random.permutation(y.index[y == label])
    held_out.extend(rows[: round(len(rows) / 2)])

X_train, y_train = X.drop(held_out), y.drop(held_out)
X_test, y_test = X.loc[held_out], y.loc[held_out]

# %% [markdown] tags=["simulated"]
# ## Simulate the points
#
# Each class follows a path. We pick places along it at random, and add noise.

# %%
SHAPE = "rings"
COUNT = 160
NOISE = 0.3
SEED = 0

along = (np.arange(48) + 0.5) / 48


def around(turns):
    return np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


circle = around(along)
oval = (circle * [1.25, 0.75]) @ [[np.cos(0.6), np.sin(0.6)], [-np.sin(0.6), np.cos(0.6)]]
corners = np.tile([[0.75, 0.75], [-0.75, -0.75]], (24, 1))
moon = 1.1 * around(along / 2) - [0.55, 0.25]
arm = (0.3 + 1.6 * along[:, None]) * around(1.1 * along)
paths = {
    "rings": [0.45 * circle, 1.35 * circle],
    "ellipse": [0.45 * oval, 1.4 * oval],
    "xor": [corners, corners * [1, -1]],
    "moons": [moon, -moon],
    "spiral": [arm, -arm],
}

random = np.random.RandomState(SEED)
y = np.arange(COUNT) % 2
places = np.array(paths[SHAPE])[y, (random.rand(COUNT) * len(along)).astype(int)]
X = pd.DataFrame(places + NOISE * random.randn(COUNT, 2), columns=["x1", "x2"])
names = ["Class 0", "Class 1"]

# %% [markdown] tags=["halves"]
# We train on the first half of the points, and hold out the second half.

# %%
half = COUNT // 2
X_train, y_train = X[:half], y[:half]
X_test, y_test = X[half:], y[half:]

# %% [markdown] tags=["circle", "shapes", "lift"]
# ## Choose the weights by hand
#
# The score is still a weighted sum, but of five features. With only the squares, $x_1^2 + x_2^2 - 1 = 0$ is a circle.

# %%
WEIGHTS = {"x1^2": 1.0, "x2^2": 1.0, "x1": 0.0, "x2": 0.0, "x1 x2": 0.0}
BIAS = -1.0


def score_by_hand(X):
    terms = PolynomialFeatures(degree=2).set_output(transform="pandas").fit_transform(X)
    return sum(weight * terms[name] for name, weight in WEIGHTS.items()) + BIAS


print("Correct:", ((score_by_hand(X) >= 0) == y).sum())

fig, ax = plt.subplots(layout="constrained")
draw(ax, score_by_hand, X, y, names)
ax.set(title="Class 1 is predicted where the score is 0 or more", aspect="equal")
plt.show()

# %% [markdown] tags=["lift"]
# ## It is a line in the squares
#
# Plot the same points by $x_1^2$ and $x_2^2$, and the same boundary is straight.

# %%
squares = (X**2).add_suffix("^2")

fig, ax = plt.subplots(layout="constrained")
draw(ax, lambda grid: grid @ [WEIGHTS["x1^2"], WEIGHTS["x2^2"]] + BIAS, squares, y, names)
ax.set(title="The same points, by their squares", aspect="equal")
plt.show()

# %% [markdown] tags=["fit", "weights", "draw"]
# ## Fit the curve
#
# The degree is the highest power that the model gets. We standardise the features, and then every term, so that the
# penalty treats them alike. scikit-learn calls the penalty `alpha`.

# %%
DEGREE = 2
PENALTY = 0.001


def fit(degree):
    regression = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    if hasattr(regression, "alpha"):  # scikit-learn 1.10 replaced C with alpha, which is 1 / C
        regression.set_params(alpha=PENALTY)
    else:
        regression.set_params(C=1 / PENALTY)
    return make_pipeline(
        StandardScaler(),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        regression,
    ).fit(X_train, y_train)


def log_loss(model, X, y):
    """Like scikit-learn's `log_loss`, but exact even for a very confident mistake."""
    score = model.decision_function(X)
    return -log_sigmoid(np.where(y == 1, score, -score)).mean()


def mistakes(model, X, y):
    return ((model.decision_function(X) >= 0) != y).sum()


model = fit(DEGREE)
print("Terms:", model[-1].n_features_in_)
print("Training mistakes:", mistakes(model, X_train, y_train))
print(f"Training loss: {log_loss(model, X_train, y_train):.3f}")

fig, ax = plt.subplots(layout="constrained")
draw(ax, model.decision_function, X_train, y_train, names)
ax.set(title=f"Degree {DEGREE}, with its training points")
plt.show()

# %% [markdown] tags=["fit", "weights"]
# ## Test it on held-out points
#
# A model that underfits does badly on both sets of points. One that overfits does well only on those that it has seen.

# %%
print("Held-out mistakes:", mistakes(model, X_test, y_test))
print(f"Held-out loss: {log_loss(model, X_test, y_test):.3f}")

# %% [markdown] tags=["fit"]
# ## Compare every degree
#
# The two measures can disagree. A model with few mistakes still has a high log loss if it was very sure of them.

# %%
degrees = range(1, 11)
models = [fit(degree) for degree in degrees]

fig, axes = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
for ax, measure, title in zip(axes, [mistakes, log_loss], ["Mistakes", "Log loss"], strict=True):
    ax.plot(degrees, [measure(each, X_train, y_train) for each in models], "o--", color="grey", label="Training")
    ax.plot(degrees, [measure(each, X_test, y_test) for each in models], "o-", color="black", label="Held out")
    ax.set(title=title, xlabel="Degree", xticks=degrees)
    ax.legend()
plt.show()

# %% [markdown] tags=["weights"]
# ## Look at the weights
#
# Tight bends need large weights. A penalty keeps the weights small, and so it smooths the boundary.

# %%
weights = pd.Series(model[-1].coef_[0], index=model[:-1].get_feature_names_out())
print(f"Size of the largest weight: {weights.abs().max():.2f}")

largest = weights.sort_values(key=abs).tail(12)
fig, ax = plt.subplots(layout="constrained")
ax.barh(largest.index, largest, color="grey")
ax.set(title="The largest weights", xlabel="Weight of the standardised term")
plt.show()

# %% [markdown] tags=["circle", "shapes", "lift"]
# ## Try this
#
# Which bias makes a circle of radius 0.8? What shape appears when one of the squares has a negative weight?

# %% [markdown] tags=["fit", "weights", "draw"]
# ## Try this
#
# Set the degree to 10 and the penalty to 0.001. Then try 0.1 and 10, and watch the boundary.
