import numpy as np
from scipy.special import expit, softmax
from scipy.stats import linregress

from tests.practice.oracles import oracle


@oracle("pencilline")
def squared_errors(slope, bias, sizes, labels, asked):
    errors = (np.polyval([slope, bias], sizes) - labels) ** 2
    return errors if asked == "each" else [*np.roots([slope, bias - 0.5]), errors.mean()]


@oracle("pencilsigmoid")
def score_to_probability(x, w=None, b=None, scores=None):
    if scores:
        line = linregress(x, scores)
        return line.slope, line.intercept, -line.intercept / line.slope
    p = expit(w * x + b)
    return w * x + b, p / (1 - p), p


@oracle("pencilboundary")
def straight_boundary(b, at, weights=None, crossings=None):
    found = np.linalg.solve(np.diag(weights or crossings), [-b, -b])
    return *found, np.dot(weights or found, at) + b


@oracle("pencilthreshold")
def counted_birds(adelies, chinstraps, threshold=None):
    at = threshold or max(step / 100 for step in range(100) if all(p >= step / 100 for p in chinstraps))
    alarms, misses = sum(p >= at for p in adelies), sum(p < at for p in chinstraps)
    accuracy = 100 - 100 * (alarms + misses) / len(adelies + chinstraps)
    return (alarms, misses, accuracy) if threshold else (at, alarms, accuracy)


@oracle("penciltraining")
def first_step(x, labels, rate=None, w=None):
    def loss(weight):
        p = expit(weight * np.array(x))
        return -np.log(np.where(labels, p, 1 - p)).mean()

    gradient = round((loss(1e-5) - loss(-1e-5)) / 2e-5, 8)
    return gradient, -rate * gradient if rate else -w / gradient


@oracle("pencilcircle")
def circle(points, b=None, radius=None):
    bias = b or -radius * radius
    return np.roots([1, 0, b]).max() if b else bias, *(np.dot(at, at) + bias for at in points)


@oracle("pencilsoftmax")
def three_species(scores=None, total=None, known=None):
    if scores:
        return softmax(scores)
    scores = np.log([*known, total - sum(known)])
    return np.exp(scores[2]), scores[2], softmax(scores)[2]


@oracle("pencilcalibration")
def three_bins(forecasts, counts, positives, unit):
    shares = np.divide(positives, counts)
    error = np.repeat(abs(shares - forecasts), counts).mean()
    return *(100 * shares if unit else np.multiply(forecasts, counts)), 100 * error
