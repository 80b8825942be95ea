# %% [markdown]
# # Before you trust it
#
# A model's result can look good for the wrong reasons. Here is how to check it.
#
# The names in capitals are settings from Boundary Lab. Change one, and run everything again.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# %% [markdown] tags=["folds", "spoiled", "groups"]
# ## The model
#
# A pipeline standardises the features and then fits the model. It learns both from the training cases alone, so
# nothing leaks from the held-out ones. The solver and `tol` only ask for a very exact fit.

# %%
model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-10))

# %% [markdown] tags=["folds"]
# ## Cross-validation, and the baseline
#
# We take 50 of the 569 tumours that come with scikit-learn (Wolberg, Street and Mangasarian, CC BY 4.0). Each of five
# folds is held out in turn. The dummy ignores the features, and always predicts the most common class.

# %%
SHUFFLE = 2

cancer = load_breast_cancer(as_frame=True)
rows = np.sort(np.random.RandomState(0).permutation(569)[:50])
X = cancer.data[["mean radius", "mean texture"]].iloc[rows]
y = 1 - cancer.target.iloc[rows]  # scikit-learn codes malignant as 0

folds = KFold(n_splits=5, shuffle=True, random_state=SHUFFLE)
accuracies = cross_val_score(model, X, y, cv=folds)
baseline = DummyClassifier(strategy="most_frequent").fit(X, y).score(X, y)

print(f"Worst round: {accuracies.min():.0%}")
print(f"Best round: {accuracies.max():.0%}")
print(f"Accuracy: {accuracies.mean():.0%}")
print(f"Baseline: {baseline:.0%}")

fig, ax = plt.subplots(layout="constrained")
ax.bar([1, 2, 3, 4, 5], accuracies, color="lightgrey")
ax.axhline(accuracies.mean(), color="black", label="Average")
ax.axhline(baseline, color="black", linestyle=":", label="Baseline")
ax.set(title="Five rounds", xlabel="Held-out fold", ylabel="Accuracy")
ax.legend(loc="lower right")
plt.show()

# %% [markdown] tags=["positive"]
# ## A positive test
#
# A thousand made-up people take a test. The sensitivity is the percentage of the ill that it catches, and the
# specificity is the percentage of the healthy that it clears.

# %%
ILL = 10
SENSITIVITY = 90
SPECIFICITY = 90

healthy = 1000 - ILL
caught = round(ILL * SENSITIVITY / 100)
false_alarms = healthy - round(healthy * SPECIFICITY / 100)

print("Ill and positive:", caught)
print("False alarms:", false_alarms)
print(f"Share of the positives who are ill: {caught / (caught + false_alarms):.1%}")

fig, ax = plt.subplots(layout="constrained")
ax.bar(["Ill", "Healthy"], [caught, false_alarms], color=["tab:orange", "tab:blue"])
ax.set(title="Who tests positive?", ylabel="People")
plt.show()

# %% [markdown] tags=["spoiled"]
# ## The best of many
#
# Every column is random, so no model can really beat a coin. We fit one model to each column, choose the best on 20
# validation cases, and only then test it on 400 more.

# %%
TRIED = 100

X, y = np.random.RandomState(3).randn(460, 100), np.arange(460) % 2 == 0
training, validation, test = slice(0, 40), slice(40, 60), slice(60, 460)

accuracies = []
for column in range(TRIED):
    feature = X[:, [column]]
    model.fit(feature[training], y[training])
    accuracies.append(model.score(feature[validation], y[validation]))

winner = X[:, [np.argmax(accuracies)]]
final = model.fit(winner[training], y[training]).score(winner[test], y[test])

print(f"The winner, on the cases that chose it: {max(accuracies):.0%}")
print(f"The winner, on fresh cases: {final:.2%}")

fig, ax = plt.subplots(layout="constrained")
ax.scatter(range(1, TRIED + 1), accuracies, color="grey", label="On the validation cases")
ax.scatter(np.argmax(accuracies) + 1, final, color="black", marker="D", label="The winner, on fresh cases")
ax.set(title="Somebody has to be lucky", xlabel="Model number", ylabel="Accuracy", ylim=(0, 1))
ax.legend()
plt.show()

# %% [markdown] tags=["groups"]
# ## Mistakes by group
#
# In these simulated patients, a heart attack raises a blood test less in women. The model sees only the test.

# %%
THRESHOLD = 0.5


def patients(count, seed):
    attack, woman = np.arange(count) % 3 == 0, np.arange(count) % 2 == 0
    level = np.random.RandomState(seed).randn(count) + attack * np.where(woman, 1.6, 3.2)
    return level.reshape(-1, 1), attack, woman


X, attack, woman = patients(1200, seed=0)
model.fit(X, attack)

X, attack, woman = patients(120, seed=13)
predicted = model.predict_proba(X)[:, 1] >= THRESHOLD
missed = attack & ~predicted

print(f"Accuracy: {(predicted == attack).mean():.1%}")
print("Men missed:", missed[~woman].sum())
print("Women missed:", missed[woman].sum())
print("False alarms:", (predicted & ~attack).sum())

fig, ax = plt.subplots(layout="constrained")
ax.bar(["Men", "Women"], [missed[~woman].sum(), missed[woman].sum()], color="tab:orange")
ax.set(title="Who bears the mistakes?", ylabel="Heart attacks missed, of 20", ylim=(0, 20))
plt.show()
