# %% [markdown]
# # Reading a model
#
# scikit-learn is made for predicting, and gives no standard errors. So here we fit the same logistic regression with
# statsmodels, which prints the table that you meet in papers. It calls a weight a coefficient, and the bias the
# intercept.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
from io import StringIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from statsmodels.formula.api import logit

# %% [markdown] tags=["counts"]
# ## Count and compare
#
# At a made-up wedding, 20 guests ate oysters and 20 did not. Odds divide the ill by the well. A risk divides the ill
# by the whole group.

# %%
ILL_WITH_OYSTERS = 12
ILL_WITHOUT = 4

odds_with, odds_without = ILL_WITH_OYSTERS / (20 - ILL_WITH_OYSTERS), ILL_WITHOUT / (20 - ILL_WITHOUT)
risk_with, risk_without = ILL_WITH_OYSTERS / 20, ILL_WITHOUT / 20
print(f"Odds ratio: {odds_with / odds_without:.3f}")
print(f"Relative risk: {risk_with / risk_without:.3f}")

fig, (left, right) = plt.subplots(1, 2, figsize=(8, 4), layout="constrained")
left.bar(["No oysters", "Ate oysters"], [odds_without, odds_with])
left.set(title="Odds of falling ill")
right.bar(["No oysters", "Ate oysters"], [risk_without, risk_with])
right.set(title="Risk of falling ill", ylim=(0, 1))
plt.show()

# %% [markdown] tags=["counts"]
# ## The model finds the same number
#
# The formula `ill ~ oysters` means "predict `ill` from `oysters`". Raise $e$ to the coefficient, and to both ends of
# its interval.

# %%
ill = np.concatenate([np.arange(20) < ILL_WITH_OYSTERS, np.arange(20) < ILL_WITHOUT])
guests = pd.DataFrame({"oysters": [1] * 20 + [0] * 20, "ill": ill.astype(int)})
fit = logit("ill ~ oysters", guests).fit(disp=False)

low, high = np.exp(fit.conf_int().loc["oysters"])
print(f"Coefficient: {fit.params['oysters']:.3f}")
print(f"e to the coefficient: {np.exp(fit.params['oysters']):.3f}")
print(f"Its 95% interval starts at: {low:.3f}")
print(f"Its 95% interval ends at: {high:.3f}")

# %% [markdown] tags=["samples"]
# ## Do the study again and again
#
# These guests are simulated, so we know the true coefficient. Each study has new guests, and finds another number.

# %%
STUDIES = 40
GUESTS = 100
SEED = 31
TRUTH = 0.7

random = np.random.RandomState(SEED)
fits = []
for _ in range(STUDIES):
    oysters = random.randint(7, size=GUESTS)
    ill = random.rand(GUESTS) < 1 / (1 + np.exp(2.1 - TRUTH * oysters))
    guests = pd.DataFrame({"oysters": oysters, "ill": ill.astype(int)})
    fits.append(logit("ill ~ oysters", guests).fit(disp=False))

coefficients = np.array([fit.params["oysters"] for fit in fits])
errors = np.array([fit.bse["oysters"] for fit in fits])
print(f"Lowest coefficient: {coefficients.min():.3f}")
print(f"Highest coefficient: {coefficients.max():.3f}")
print(f"Typical distance from the truth: {np.sqrt(np.mean((coefficients - TRUTH) ** 2)):.3f}")
print(f"The last study's standard error: {errors[-1]:.3f}")
print(f"Intervals that hold the truth: {np.mean(abs(coefficients - TRUTH) <= 1.96 * errors):.0%}")

fig, ax = plt.subplots(layout="constrained")
ax.errorbar(np.arange(STUDIES) + 1, coefficients, 1.96 * errors, fmt="o")
ax.axhline(TRUTH, color="black")
ax.set(title="Each study's 95% confidence interval", xlabel="Study", ylabel="Coefficient")
plt.show()

# %% [markdown] tags=["table"]
# ## Real penguins
#
# Gorman, Williams and Fraser measured these birds at Palmer Station, Antarctica (CC0).

# %%
DATA = Path("data/penguins.csv").read_text(encoding="utf-8")

# %% [markdown] tags=["table"]
# ## The printed table
#
# Is a bird male? The first category is the reference level. In a formula, `+` adds a feature, and `*` adds the
# interaction too. Try `male ~ species` and then `male ~ species + mass`, and watch the Gentoos' row.

# %%
FORMULA = "male ~ species + mass"
REFERENCE = "Adelie"

birds = pd.read_csv(StringIO(DATA)).dropna(subset="sex")
birds["male"] = (birds["sex"] == "male").astype(int)
birds["mass"] = birds["body_mass_g"] / 100
others = [name for name in ["Adelie", "Chinstrap", "Gentoo"] if name != REFERENCE]
birds["species"] = pd.Categorical(birds["species"], [REFERENCE, *others])

fit = logit(FORMULA, birds).fit(disp=False)
print(fit.summary().tables[1])
print(f"Intercept: {fit.params['Intercept']:.3f}")
print(f"Deviance: {-2 * fit.llf:.2f}")
print(f"AIC: {fit.aic:.2f}")

# %%
birds["predicted"] = fit.predict(birds)

fig, ax = plt.subplots(layout="constrained")
for name, group in birds.sort_values("mass").groupby("species", observed=True):
    ax.plot(group["mass"] / 10, group["predicted"], label=name)
ax.set(title="What the model predicts", xlabel="Body mass (kg)", ylabel="Probability of male", ylim=(-0.05, 1.05))
ax.legend()
plt.show()
