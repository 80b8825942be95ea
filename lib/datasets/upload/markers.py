"""Texts that stand for a missing value."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lib.datasets.upload.numerals import matches

NEVER_A_LABEL = r"^(\?+|NaN|nan|<NA>|(?i:#?n/a)|#NAME\?|#(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!)$"
AMONG_NUMBERS = NEVER_A_LABEL + r"|^(?i:n\.?a\.?|nan|null|none|nil|missing|unknown|\\N|\.+|[-–—]+)$"
CODE = r"^[A-Z]{2,5}$"
WORD_IN_CAPITALS = r"^(NA|YES|NO|TRUE|FALSE|MALE|PASS|FAIL)$"
REGION = r"(?i)^(europe|asia|africa|oceania|south america)$"


def among_numbers(texts: pa.StringArray) -> NDArray[np.bool_]:
    return matches(texts, AMONG_NUMBERS)


def among_labels(texts: pa.StringArray) -> NDArray[np.bool_]:
    """NA is how R writes a missing label, but beside EU or Europe it is North America or Namibia."""
    is_code = matches(texts, CODE) & ~matches(texts, WORD_IN_CAPITALS)
    na_is_label = is_code.any() or matches(texts, REGION).any()
    return matches(texts, NEVER_A_LABEL if na_is_label else NEVER_A_LABEL + "|^NA$")
