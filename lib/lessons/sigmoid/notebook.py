# %% [markdown]
# # From a score to a probability
#
# Logistic regression first works out a score, $z = wx + b$, which can be any number. The sigmoid,
# $\sigma(z) = 1 / (1 + e^{-z})$, turns that score into a probability between 0 and 1.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
from io import StringIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

# %% [markdown] tags=["path", "odds", "fit"]
# ## The model
#
# The weight sets how steep the curve is. The bias slides it sideways.

# %%
WEIGHT = 1.0
BIAS = 0.0


def sigmoid(score):
    return 1 / (1 + np.exp(-score))


# %% [markdown] tags=["path", "odds"]
# ## Follow one input
#
# The odds are $p / (1 - p)$, and they equal $e^z$. That is why the score is also called the log-odds.

# %%
INPUT = 1.0

score = WEIGHT * INPUT + BIAS
print(f"Score: {score:.3f}")
print(f"Odds: {np.exp(score):.4g}")
print(f"Probability: {sigmoid(score):.3f}")
if WEIGHT != 0:
    print(f"The curve passes 0.5 at x: {-BIAS / WEIGHT:.2f}")

# %%
x = np.linspace(-6, 6, 300)

fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
left.plot(x, WEIGHT * x + BIAS, color="black")
left.plot(INPUT, score, "o")
left.set(title="The score is a straight line", xlabel="Input x", ylabel="Score", ylim=(-20, 20))
right.plot(x, sigmoid(WEIGHT * x + BIAS), color="black")
right.plot(INPUT, sigmoid(score), "o")
right.set(title="The sigmoid keeps it between 0 and 1", xlabel="Input x", ylabel="Probability", ylim=(-0.05, 1.05))
plt.show()

# %% [markdown] tags=["odds"]
# ## Add 1 to the input
#
# Each step adds $w$ to the score, so it multiplies the odds by $e^w$. The probability has no such simple rule.

# %%
steps = pd.DataFrame({"x": INPUT + np.arange(3)})
steps["score"] = WEIGHT * steps["x"] + BIAS
steps["odds"] = np.exp(steps["score"])
steps["probability"] = sigmoid(steps["score"])

print(steps.to_string(index=False, float_format="{:.4g}".format))
print(f"Each step multiplies the odds by: {np.exp(WEIGHT):.3g}")
print(f"The first step changes the probability by: {steps['probability'].diff()[1]:.3f}")

# %% [markdown] tags=["loss"]
# ## How wrong is a probability?
#
# If a model gave the true class a probability $p$, its log loss is $-\ln p$. Squared error never passes 1, but log loss
# has no limit, so a confident mistake costs a great deal.

# %%
GIVEN_TO_TRUE_CLASS = 0.5

loss, squared_error = -np.log(GIVEN_TO_TRUE_CLASS), (1 - GIVEN_TO_TRUE_CLASS) ** 2
print(f"Log loss: {loss:.3g}")
print(f"Squared error: {squared_error:.3g}")

p = np.linspace(0.005, 1, 300)
fig, ax = plt.subplots(layout="constrained")
ax.plot(p, -np.log(p), color="black", label="Log loss")
ax.plot(p, (1 - p) ** 2, color="grey", linestyle="--", label="Squared error")
ax.plot([GIVEN_TO_TRUE_CLASS] * 2, [loss, squared_error], "o", label="Your answer")
ax.set(title="Two ways to measure a mistake", xlabel="Probability given to the true class", ylabel="Loss")
ax.legend()
plt.show()

# %% [markdown] tags=["fit"]
# ## Real penguins
#
# Gorman, Williams and Fraser measured these birds at Palmer Station, Antarctica (CC0).

# %%
DATA = Path("data/penguins.csv").read_text(encoding="utf-8")

# %% [markdown] tags=["fit"]
# ## Fit the curve by hand
#
# Is a bird a Chinstrap (1) or an Adelie (0)? Our input is how far its bill is beyond 40 mm. The log loss is the average
# of $-\ln p$, where $p$ is the probability given to each bird's true species. Lower is better.

# %%
penguins = pd.read_csv(StringIO(DATA)).dropna(subset="bill_length_mm")
birds = penguins[penguins["species"].isin(["Adelie", "Chinstrap"])]
beyond_40_mm = birds["bill_length_mm"] - 40
is_chinstrap = birds["species"] == "Chinstrap"


def log_loss(weight, bias):
    score = weight * beyond_40_mm + bias
    given_to_true_class = np.where(is_chinstrap, sigmoid(score), sigmoid(-score))
    return -np.log(given_to_true_class).mean()


print(f"Your log loss: {log_loss(WEIGHT, BIAS):.3f}")
curves = {"Your curve": (WEIGHT, BIAS, "-")}

# %% [markdown] tags=["best"]
# ## Let scikit-learn fit it
#
# `alpha=0`, or `C=np.inf`, asks for the lowest log loss and nothing else. scikit-learn calls the weight a coefficient,
# and the bias an intercept.

# %%
best = LogisticRegression(solver="newton-cholesky", tol=1e-10)
if hasattr(best, "alpha"):  # scikit-learn 1.10 replaced C with alpha, which is 1 / C
    best.set_params(alpha=0)
else:
    best.set_params(C=np.inf)
best.fit(beyond_40_mm.to_frame(), is_chinstrap)
best_weight, best_bias = best.coef_[0, 0], best.intercept_[0]

print(f"Best weight: {best_weight:.2f}")
print(f"Best bias: {best_bias:.2f}")
print(f"Lowest log loss: {log_loss(best_weight, best_bias):.3f}")
curves["Best fit"] = (best_weight, best_bias, "--")

# %% [markdown] tags=["fit"]
# ## See the fit

# %%
bill_length = np.linspace(31, 59, 300)

fig, ax = plt.subplots(layout="constrained")
for label, (species, marker) in enumerate([("Adelie", "o"), ("Chinstrap", "^")]):
    lengths = birds.loc[birds["species"] == species, "bill_length_mm"]
    ax.scatter(lengths, np.full(len(lengths), label), marker=marker, alpha=0.5, label=species)
for name, (weight, bias, style) in curves.items():
    ax.plot(bill_length, sigmoid(weight * (bill_length - 40) + bias), style, color="black", label=name)
ax.set(title="Which birds are Chinstraps?", xlabel="Bill length (mm)", ylabel="Probability of Chinstrap")
ax.legend(loc="center right")
plt.show()

# %% [markdown] tags=["path", "odds", "fit"]
# ## Try this
#
# Double both the weight and the bias. Does the place where the curve passes 0.5 move? What does change?
