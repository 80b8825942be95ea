"""Words with a customary meaning in tables. Each pattern must match a whole cell."""

import re

MISSING = (
    r"\?+|NaN|nan|NULL|<NA>|\\N|\.+|\.[a-z]|(?i:#?n/a)"
    r"|#(NAME\?|NV|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|WERT|ZAHL|BEZUG)!)|Err:5\d\d"  # spreadsheets' errors
)
# Missing among numbers. Among labels, these could be meant.
MAYBE_MISSING = r"(?i:n\.? ?[ad]\.?|k\. ?a\.?|n/d|nan|\(?(null|nil|missing|blank|empty)\)?|[-–—_*]+)"
NO_ANSWER = r"(?i:unknown|unsure|not (sure|known|stated)|don.?t know|refused|no answer|prefer not.*)"
MISSING_NUMBER = f"{MISSING}|{MAYBE_MISSING}|{NO_ANSWER}|(?i:none)"
MAYBE_ZERO = r"(?i:none|nil|never|[-–—])"
MISSING_CODE = r"-[12789]|9|-?(9+[6789]|66+|77+|88+)(\.9+)?"
BESIDE_NORTH_AMERICA = r"(?!(NA|YES|NO|TRUE|MALE|PASS|FAIL|FALSE)$)[A-Z]{2,5}|(?i:europe|asia|africa|south america)"

# In other languages, such rows give themselves away by their sums, or by lying far from the rest.
TOTAL = r"(?i:(grand |sub-?)?totals?):?"
SUMMARY = rf"{TOTAL}|(?i:.+ total|sum|mean|average|median|points possible):?"

YES = r"(?i:y|yes|true|j|ja|wahr|oui|vrai|s[iíì]|sim|tak|ano|igen|evet|kyllä|да|так|ναι|是|はい)"
NO = r"(?i:n|no|false|nein|falsch|nee|nej|nei|non|faux|n[ãa]o|nie|ne|nem|hayır|ei|нет|ні|όχι|否|いいえ)"


def says(pattern: str, text: str) -> bool:
    return re.fullmatch(pattern, text) is not None
