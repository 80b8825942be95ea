# %% [markdown]
# # Can we believe the probabilities?
#
# A model is calibrated if its forecasts of 90% come true nine times in ten, and likewise for every other forecast.
# We check that on cases which the model has never seen.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import expit as sigmoid
from scipy.special import log_expit as log_sigmoid
from scipy.special import logit
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.datasets import randhie

# %% [markdown]
# ## The reliability diagram
#
# We sort the forecasts into bins. In each bin we compare the average forecast with the share that really were class 1.
# The calibration error is the gap between the two, averaged over all the cases.

# %%
BINS = 10
EQUAL_COUNTS = False  # False gives bins of equal width


def reliability_diagram(probability, outcome, title):
    """Draw the diagram, and return the calibration error."""
    edges = np.arange(1, BINS) / BINS
    if EQUAL_COUNTS:
        edges = np.quantile(probability, edges)
    bins = pd.DataFrame({"forecast": probability, "outcome": outcome}).groupby(np.digitize(probability, edges))
    forecast, share = bins["forecast"].mean(), bins["outcome"].mean()

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4.5), layout="constrained")
    left.plot([0, 1], [0, 1], ":", color="grey", label="Perfectly calibrated")
    left.plot(forecast, share, "o-", color="black", label="Bins")
    left.set(title=title, xlabel="Average forecast", ylabel="Share that were class 1", aspect="equal")
    left.legend()
    right.hist(probability, bins=20, range=(0, 1), color="grey")
    right.set(title="Where the forecasts fall", xlabel="Forecast", ylabel="Cases")
    plt.show()
    return np.average(abs(forecast - share), weights=bins.size())


# %% [markdown] tags=["real"]
# ## Real records
#
# Did a person see a doctor during the year? These records, from the RAND Health Insurance Experiment, come with
# statsmodels. We split them three ways: to train the model, to repair it, and to test it.

# %%
records = randhie.load_pandas().data.round(3)
X, y = records.drop(columns="mdvis"), (records["mdvis"] > 0).to_numpy()  # mdvis is the number of visits

test, repair, train = np.split(np.random.RandomState(0).permutation(len(y)), [4000, 8000])
X_train, y_train = X.iloc[train], y[train]
X_repair, y_repair = X.iloc[repair], y[repair]
X_test, y_test = X.iloc[test], y[test]

# %% [markdown] tags=["simulated", "few"]
# ## Simulate cases
#
# Each case has 30 features, but only the first two say anything about its class. The base rate is the share of class 1.

# %%
difference = np.array([1.3, 1.1] + [0] * 28)  # between the two classes' averages


def simulate(count, base_rate, seed):
    random = np.random.RandomState(seed)
    y = (random.rand(count) < base_rate).astype(int)
    return random.randn(count, 30) + np.outer(y - 0.5, difference), y


# %% [markdown] tags=["few"]
# ## Check a perfect model on a few cases
#
# We made these cases, so we know each one's true probability. Any gap from the diagonal is only luck.

# %%
CASES = 50  # up to 10,000
SEED = 0

X, y = simulate(10_000, 0.5, SEED)
true_probability = sigmoid(X @ difference)
error = reliability_diagram(true_probability[:CASES], y[:CASES], f"A perfect model on {CASES} cases")
print(f"Calibration error: {error:.1%}")

# %% [markdown] tags=["simulated"]
# We need three separate samples: to train the model, to repair it, and to test it.

# %%
TRAINING_CASES = 150
LATER_BASE_RATE = 0.5  # after the model has been trained

X_train, y_train = simulate(TRAINING_CASES, 0.5, seed=1)
X_repair, y_repair = simulate(2000, LATER_BASE_RATE, seed=2)
X_test, y_test = simulate(2000, LATER_BASE_RATE, seed=3)

# %% [markdown] tags=["simulated", "real"]
# ## Train a model, and check it
#
# We divide every score by a temperature. Above 1 it makes the model less sure, and below 1 more sure. The Brier score
# is the average of (forecast - outcome) squared. For it and for log loss, lower is better.

# %%
PENALTY = 0.1
TEMPERATURE = 1.0

regression = LogisticRegression(solver="newton-cholesky", tol=1e-10)
if hasattr(regression, "alpha"):  # scikit-learn 1.10 replaced C with alpha, which is 1 / C
    regression.set_params(alpha=PENALTY)
else:
    regression.set_params(C=1 / PENALTY)
model = make_pipeline(StandardScaler(), regression)
model.fit(X_train, y_train)


def log_loss(score, y):
    """Exact, so a mistake made with total certainty costs infinity. scikit-learn's `log_loss` caps that cost."""
    return -log_sigmoid(np.where(y == 1, score, -score)).mean()


def check(score, title):
    probability = sigmoid(score)
    error = reliability_diagram(probability, y_test, title)
    print(title)
    print(f"  Calibration error: {error:.1%}")
    print(f"  Accuracy: {metrics.accuracy_score(y_test, probability >= 0.5):.1%}")
    print(f"  AUC: {metrics.roc_auc_score(y_test, pd.Series(score).rank()):.3f}")  # only the order matters
    print(f"  Brier score: {metrics.brier_score_loss(y_test, probability):.3f}")
    print(f"  Log loss: {log_loss(score, y_test):.3f}")


score = model.decision_function(X_test) / TEMPERATURE
check(score, "The model on new cases")

# %% [markdown] tags=["check", "models"]
# ## Is 90% right nine times in ten?

# %%
about_ninety = (sigmoid(score) >= 0.85) & (sigmoid(score) < 0.95)
print("Forecasts of about 90%:", about_ninety.sum())
print("Of those, really class 1:", y_test[about_ninety].sum())

# %% [markdown] tags=["temperature"]
# ## Repair it with a temperature
#
# We search for the temperature with the lowest log loss on the repair cases. The test cases take no part in the choice.

# %%
repair_score = model.decision_function(X_repair)
search = minimize_scalar(lambda t: log_loss(repair_score / t, y_repair), bounds=(0.01, 100), method="bounded")

print(f"Best temperature: {search.x:.2f}")
check(model.decision_function(X_test) / search.x, "After the repair")

# %% [markdown] tags=["platt", "isotonic"]
# ## Repair it with scikit-learn
#
# The method "sigmoid" is Platt scaling, which fits a new weight and bias to the scores. The method "isotonic" fits a
# rising staircase instead. Freezing the model keeps it from being trained again.

# %%
METHOD = "sigmoid"

repaired = CalibratedClassifierCV(FrozenEstimator(model), method=METHOD).fit(X_repair, y_repair)
check(logit(repaired.predict_proba(X_test)[:, 1]), "After the repair")

# %% [markdown]
# ## Try this
#
# Use 2 bins, and then 20. The forecasts are the same, so why does the calibration error change?
