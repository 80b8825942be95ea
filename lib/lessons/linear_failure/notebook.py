# %% [markdown]
# # Why not fit a straight line?
#
# Is a tumour benign (0) or malignant (1)? We try two models on that question. Linear regression fits a straight line
# to the labels, and logistic regression fits an S-shaped curve.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LinearRegression, LogisticRegression

# %% [markdown] tags=["real"]
# ## Real tumours
#
# These 569 diagnoses come with scikit-learn (Wolberg, Street and Mangasarian, CC BY 4.0). It codes malignant as 0, so
# we turn the labels round. We can leave the largest tumours out of the fit, to see how hard they pull.

# %%
MEASUREMENT = "worst area"
LEFT_OUT = 0

cancer = load_breast_cancer(as_frame=True)
tumours = cancer.data.assign(malignant=1 - cancer.target).sort_values(MEASUREMENT, kind="stable")
feature = MEASUREMENT
training = tumours.head(len(tumours) - LEFT_OUT)

# %% [markdown] tags=["draw"]
# ## Your tumours
#
# Each pair is a size and a label.

# %%
POINTS = [(3, 0), (9, 0), (16, 1), (30, 1)]

tumours = pd.DataFrame(POINTS, columns=["size_mm", "malignant"])
feature = "size_mm"
training = tumours

# %% [markdown] tags=["outlier", "why", "wrong"]
# ## Eight tumours, and one more
#
# The sizes are made up. The four small tumours are benign and the next four are malignant. The ninth is the outlier.

# %%
OUTLIER_SIZE = 80
OUTLIER_LABEL = 1

tumours = pd.DataFrame(
    {
        "size_mm": [3, 6, 9, 13, 16, 18, 27, 30, OUTLIER_SIZE],
        "malignant": [0, 0, 0, 0, 1, 1, 1, 1, OUTLIER_LABEL],
    }
)
feature = "size_mm"
training = tumours

# %% [markdown] tags=["outlier", "wrong", "real", "draw"]
# ## Fit both models
#
# A smaller `C` holds the curve's steepness back more, and `np.inf` leaves it free. The solver and `tol` only ask for a
# very exact fit. Each model predicts malignant wherever it reaches 0.5.

# %%
C = 1.0

line = LinearRegression().fit(training[[feature]], training["malignant"])
curve = LogisticRegression(solver="newton-cholesky", tol=1e-10)
if hasattr(curve, "alpha"):  # scikit-learn 1.10 replaced C with alpha, which is 1 / C
    curve.set_params(alpha=1 / C)
else:
    curve.set_params(C=C)
curve.fit(training[[feature]], training["malignant"])

X, y = tumours[[feature]], tumours["malignant"]
line_wrong = (line.predict(X) >= 0.5) != y
curve_wrong = (curve.predict_proba(X)[:, 1] >= 0.5) != y

print("Mistakes by the line:", line_wrong.sum())
print("Mistakes by the curve:", curve_wrong.sum())
if line.coef_[0] != 0 and curve.coef_[0, 0] != 0:  # a flat model never crosses
    print(f"The line crosses 0.5 at: {(0.5 - line.intercept_) / line.coef_[0]:.1f}")
    print(f"The curve crosses 0.5 at: {-curve.intercept_[0] / curve.coef_[0, 0]:.1f}")

# %%
grid = pd.DataFrame({feature: np.linspace(0, 1.05 * tumours[feature].max(), 400)})
fits = {
    "Linear regression": (line.predict(grid), line_wrong),
    "Logistic regression": (curve.predict_proba(grid)[:, 1], curve_wrong),
}

fig, axes = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
for ax, (title, (prediction, wrong)) in zip(axes, fits.items(), strict=True):
    ax.plot(grid[feature], prediction, color="black")
    ax.axhline(0.5, color="grey", linestyle=":")
    ax.scatter(X[y == 0], y[y == 0], marker="o", label="Benign")
    ax.scatter(X[y == 1], y[y == 1], marker="^", label="Malignant")
    ax.scatter(X[wrong], y[wrong], s=110, facecolors="none", edgecolors="black", linewidths=0.5, label="Mistake")
    ax.set(title=title, xlabel=feature, ylabel="Prediction", ylim=(-0.35, 1.45))
axes[1].legend(loc="center right")
plt.show()

# %% [markdown] tags=["why"]
# ## Why the line moves
#
# Linear regression makes the sum of the squared errors as small as it can. A line fitted to the first eight tumours
# predicts far more than 1 for a huge one. That is the right class, but it still counts as a large error.

# %%
X, y = tumours[[feature]], tumours["malignant"].to_numpy()
before = LinearRegression().fit(X[:8], y[:8]).predict(X)
after = LinearRegression().fit(X, y).predict(X)
squared_error = (before - y) ** 2

print(f"Prediction for the outlier: {before[-1]:.2f}")
print(f"Its squared error: {squared_error[-1]:.2f}")
print(f"The other eight together: {squared_error[:8].sum():.2f}")
print(f"Its squared error after the refit: {(after[-1] - y[-1]) ** 2:.3f}")

fig, ax = plt.subplots(layout="constrained")
ax.vlines(tumours[feature], y, before, color="tab:red", label="Error")
ax.plot(X, before, color="black", label="Fitted to the first eight")
ax.plot(X, after, color="grey", linestyle="--", label="Fitted to all nine")
ax.scatter(X[y == 0], y[y == 0], marker="o", label="Benign")
ax.scatter(X[y == 1], y[y == 1], marker="^", label="Malignant")
ax.set(title="The outlier pulls the line down", xlabel="Tumour size (mm)", ylabel="Prediction")
ax.legend()
plt.show()

# %% [markdown] tags=["outlier", "why", "wrong"]
# ## Try this
#
# Make the outlier 1,000 mm wide, and then change its label. Before each run, guess what will move.
