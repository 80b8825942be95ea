# %% [markdown]
# # How a model learns its weights
#
# Training looks for the weights with the lowest log loss. Gradient descent finds them in many small steps downhill.
# It takes only a few lines, so we write it ourselves.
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

# %% [markdown] tags=["draw"]
# ## Your points
#
# Each point is $x_1$, $x_2$ and a label.

# %%
POINTS = [(-2, 0, 0), (-1, 1, 0), (1, -1, 1), (2, 0, 1)]

points = pd.DataFrame(POINTS, columns=["x1", "x2", "label"])
features, y = points[["x1", "x2"]], points["label"].to_numpy()
names = ["Class 0", "Class 1"]

# %% [markdown] tags=["raw", "standardised"]
# ## Real penguins
#
# Gorman, Williams and Fraser measured these birds at Palmer Station, Antarctica (CC0).

# %%
DATA = Path("data/penguins.csv").read_text(encoding="utf-8")

# %%
names = ["Adelie", "Chinstrap"]
penguins = pd.read_csv(StringIO(DATA)).dropna(subset="bill_length_mm")
birds = penguins[penguins["species"].isin(names)]
features, y = birds[["bill_length_mm", "bill_depth_mm"]], np.where(birds["species"] == "Chinstrap", 1, 0)

# %% [markdown] tags=["standardised"]
# ## Standardise the features
#
# From each feature we subtract its mean, and then divide by its standard deviation. Now one learning rate suits both.

# %%
features = (features - features.mean()) / features.std(ddof=0)
features.columns = ["bill_length_standardised", "bill_depth_standardised"]

# %% [markdown] tags=["clouds"]
# ## Simulate two clouds
#
# Each class is a long, slanted cloud of 20 points.

# %%
GAP = 1.6  # how far apart the clouds are, from left to right

y = np.repeat([0, 1], 20)
along, across = (np.random.RandomState(1).randn(40, 2) * [1.25, 0.33]).T
features = pd.DataFrame({"x1": along - across, "x2": along + across}) / np.sqrt(2)
features["x1"] += (y - 0.5) * GAP
features = features.round(2)
names = ["Class 0", "Class 1"]

# %% [markdown]
# ## Gradient descent
#
# The gradient points uphill. For each weight it is the average of the error, $p - y$, times that weight's feature.
# We take a small step the other way, and repeat. A penalty also pulls the weights, but not the bias, towards 0.

# %%
STEPS = 3000
LEARNING_RATE = 0.5
PENALTY = 0.0
START = [0.0, 0.0, 0.0]  # w1, w2 and b

X = np.column_stack([features, np.ones(len(y))])  # a column of ones makes the bias one more weight
weights = np.array(START)
path = [weights]
for _ in range(STEPS):
    error = sigmoid(X @ weights) - y
    gradient = X.T @ error / len(y)
    gradient[:2] += PENALTY * weights[:2]
    weights = weights - LEARNING_RATE * gradient
    path.append(weights)

# %% [markdown] tags=["unstable"]
# With these settings the steps overshoot. Such a run can be chaotic: tiny rounding differences grow at every step, so
# your numbers may differ from the lesson's, and from another computer's. A smaller learning rate calms it.

# %% [markdown]
# ## What did it learn?
#
# The angle of the weights sets the direction of the boundary. Their length sets how confident the model is.

# %%
LOOK_AT_STEP = 200  # from 0 to STEPS


def log_loss(weights):
    score = X @ weights
    return -log_sigmoid(np.where(y == 1, score, -score)).mean()


history = pd.DataFrame(path, columns=["w1", "w2", "b"])
history["loss"] = [log_loss(weights) for weights in path]
history["length"] = np.hypot(history["w1"], history["w2"])
history["angle"] = np.degrees(np.arctan2(history["w2"], history["w1"])).where(history["length"] > 0)

now = history.iloc[LOOK_AT_STEP]
print(f"Log loss: {now['loss']:.3f}")
print(f"Length of w: {now['length']:.2f}")
if now["length"] > 0:
    print(f"Angle of w, in degrees: {now['angle']:.1f}")
else:
    print("Both weights are 0, so there is no boundary yet. Look at a later step.")

# %%
x1, x2 = np.meshgrid(*np.linspace(features.min() - 1, features.max() + 1, 150).T)
score = now["w1"] * x1 + now["w2"] * x2 + now["b"]
colours = LinearSegmentedColormap.from_list("classes", ["tab:blue", "white", "tab:orange"])

fig, ax = plt.subplots(layout="constrained")
shading = ax.contourf(x1, x2, sigmoid(score), levels=np.linspace(0, 1, 11), cmap=colours, alpha=0.3)
ax.contour(x1, x2, score, levels=[0], colors="black")
for label, name in enumerate(names):
    ax.scatter(*X[y == label, :2].T, marker="o^"[label], label=name)
ax.set(title=f"After step {LOOK_AT_STEP}", xlabel=features.columns[0], ylabel=features.columns[1], aspect="equal")
ax.legend()
fig.colorbar(shading, label=f"Probability of {names[1]}", location="bottom", shrink=0.6)
plt.show()

# %%
titles = {"loss": "Log loss", "angle": "Angle of w, in degrees", "length": "Length of w"}

fig, axes = plt.subplots(1, 3, figsize=(11, 3.5), layout="constrained")
for ax, (column, title) in zip(axes, titles.items(), strict=True):
    ax.plot(history[column], color="black", marker="o", markevery=[LOOK_AT_STEP])
    ax.set(title=title, xlabel="Step (early steps stretched)", xscale="symlog", xlim=(-0.2, 2 * STEPS))
plt.show()

# %% [markdown] tags=["surface"]
# ## The loss surface
#
# Every pair of weights has a loss, like a height on a map. To draw the map we hold the bias at its last value.

# %%
reach = 2 + 1.2 * history["length"].max()
ticks = np.linspace(-reach, reach, 50)
heights = [[log_loss([w1, w2, weights[2]]) for w1 in ticks] for w2 in ticks]

fig, ax = plt.subplots(layout="constrained")
fig.colorbar(ax.contourf(ticks, ticks, heights, levels=20, cmap="Purples"), label="Log loss")
ax.plot(history["w1"], history["w2"], color="black", marker="o", markevery=[LOOK_AT_STEP])
ax.set(title="The way downhill from the start", xlabel="$w_1$", ylabel="$w_2$", aspect="equal")
plt.show()

# %% [markdown]
# ## Try this
#
# Look at step 3,000 with no penalty, and then with a penalty of 0.03. What happens to the length of the weights?
