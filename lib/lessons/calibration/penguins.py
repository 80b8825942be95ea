"""The cards' model: male or female, from the bill. It learns from a few birds and is judged on all the others."""

import numpy as np

from lib.datasets import bundled
from lib.model.fit import fit_standardised

TRAINED_ON = 20
# Most samples this small give an overconfident model. This one was picked to show it plainly, in bins easy to count.
_ORDER = np.random.RandomState(12414).permutation(len(bundled.penguin_sexes()))
TRAINING, HELD_OUT = (bundled.penguin_sexes().only(rows) for rows in np.split(_ORDER, [TRAINED_ON]))
SCORES = fit_standardised(TRAINING.features, TRAINING.labels, 0.01).score(HELD_OUT.features)
