# %% [markdown]
# # Where the boundary lies
#
# With two features the score is $z = w_1 x_1 + w_2 x_2 + b$, and the probability of class 1 is $\sigma(z)$. The points
# that share one score lie on a straight line, so the decision boundary is straight.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from scipy.special import expit as sigmoid
from scipy.special import log_expit as log_sigmoid
from sklearn.linear_model import LogisticRegression

# %% [markdown] tags=["draw"]
# ## Your points, and their best fit
#
# Each point is $x_1$, $x_2$ and a label. `C=np.inf` asks for the lowest log loss. If a line separates the classes,
# larger weights always lower the loss, so we need a finite `C` to hold them back.

# %%
POINTS = [(1, 1, 0), (2, 1, 0), (3, 4, 1), (4, 3, 1)]
C = 10.0

points = pd.DataFrame(POINTS, columns=["x1", "x2", "label"])
model = LogisticRegression(solver="newton-cg", tol=1e-8)
if hasattr(model, "alpha"):  # scikit-learn 1.10 replaced C with alpha, which is 1 / C
    model.set_params(alpha=1 / C)
else:
    model.set_params(C=C)
model.fit(points[["x1", "x2"]], points["label"])
w1, w2 = model.coef_[0]
b = model.intercept_[0]

# %% [markdown] tags=["line", "scale", "slope", "point"]
# ## Simulate some points, and choose the weights
#
# We shake a grid of 36 points a little. Each then gets its class by chance, with class 1 likelier on the right.
# `SCALE` multiplies the weights and the bias alike.

# %%
random = np.random.RandomState(13)
ticks = np.linspace(0.4, 4.6, 6)
places = np.array([(x1, x2) for x2 in ticks for x1 in ticks]) + random.uniform(-0.28, 0.28, (36, 2))
points = pd.DataFrame(places.round(1), columns=["x1", "x2"])
points["label"] = (random.rand(36) < sigmoid(2.4 * points["x1"] + points["x2"] - 8.5)).astype(int)

# %%
W1 = 1.0
W2 = 1.0
BIAS = -3.0
SCALE = 1.0

w1, w2, b = SCALE * W1, SCALE * W2, SCALE * BIAS

# %% [markdown]
# ## Score, probability, prediction
#
# We predict class 1 when the probability reaches the threshold. For a threshold of 0.5, that is when the score
# reaches 0.

# %%
THRESHOLD = 0.5

points["score"] = (w1 * points["x1"] + w2 * points["x2"] + b).round(9)  # a point on the line gets exactly 0
points["probability"] = sigmoid(points["score"])
points["predicted"] = (points["probability"] >= THRESHOLD).astype(int)
wrong = points[points["predicted"] != points["label"]]

score_of_true_class = np.where(points["label"] == 1, points["score"], -points["score"])
boundary_score = np.log(THRESHOLD / (1 - THRESHOLD))

print(f"The boundary is ({w1:.3g}) x1 + ({w2:.3g}) x2 + ({b:.3g}) = {boundary_score:.3g}")
print("Correct:", len(points) - len(wrong))
print(f"Log loss: {-log_sigmoid(score_of_true_class).mean():.3f}")

# %% [markdown] tags=["scale"]
# ## Direction and length
#
# The weights make an arrow that points across the boundary, towards class 1. `SCALE` changes the arrow's length, and
# with it the model's confidence. It leaves the angle and the line alone.

# %%
print(f"Angle of w, in degrees: {np.degrees(np.arctan2(w2, w1)):.1f}")
print(f"Length of w: {np.hypot(w1, w2):.2f}")

# %% [markdown] tags=["slope"]
# ## Slope and intercept
#
# Solve $w_1 x_1 + w_2 x_2 + b = 0$ for $x_2$, and you have the line as it is written at school.

# %%
if w2 != 0:
    print(f"Slope: {-w1 / w2:.2f}")
    print(f"Intercept: {-b / w2:.2f}")
else:
    print("With w2 = 0 we cannot solve for x2, so there is no slope or intercept.")

# %% [markdown] tags=["point"]
# ## Follow one point

# %%
POINT = 15  # from 1 to 36

chosen = points.iloc[POINT - 1]
print(f"Point {POINT} is at ({chosen['x1']}, {chosen['x2']}), and is really class {chosen['label']:.0f}.")
print(f"Score: {chosen['score']:.3f}")
print(f"Probability: {chosen['probability']:.3f}")
print(f"Predicted class: {chosen['predicted']:.0f}")

# %% [markdown]
# ## Draw it
#
# To draw any model's boundary, score a fine grid of places, and trace the contour where the prediction changes.

# %%
x1, x2 = np.meshgrid(np.linspace(-0.3, 5.3, 200), np.linspace(-0.3, 5.3, 200))
grid_score = w1 * x1 + w2 * x2 + b
colours = LinearSegmentedColormap.from_list("classes", ["tab:blue", "white", "tab:orange"])

fig, ax = plt.subplots(layout="constrained")
shading = ax.contourf(x1, x2, sigmoid(grid_score), levels=np.linspace(0, 1, 11), cmap=colours, alpha=0.3)
ax.contour(x1, x2, grid_score, levels=[boundary_score], colors="black", linestyles="solid")
for label, group in points.groupby("label"):
    ax.scatter(group["x1"], group["x2"], marker="o^"[label], label=f"Class {label}")
ax.scatter(wrong["x1"], wrong["x2"], s=170, facecolors="none", edgecolors="black", label="Mistake")
ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
fig.colorbar(shading, label="Probability of class 1")
fig.legend(loc="outside upper center", ncols=3)
plt.show()

# %% [markdown]
# ## Try this
#
# Raise the threshold to 0.9. Before you run it, decide whether the line will turn, slide or bend.
