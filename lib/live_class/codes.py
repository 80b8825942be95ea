"""Secrets, and the ids and codes that follow from them. The database holds no secret."""

import re
from functools import lru_cache
from hashlib import sha256

CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6  # no vowels, so that no code is a word


@lru_cache(maxsize=4096)
def public_id(secret: str) -> str:
    """Stands for a teacher's or a learner's secret, and can't be turned back into it."""
    return sha256(secret.encode()).hexdigest()[:32]


def code_of(class_id: str) -> str:
    """It follows from the secret, so a class that is restored gets its own code back, and no other."""
    number, base = int(class_id, 16), len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """Empty if it can't be a code."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code) else ""
