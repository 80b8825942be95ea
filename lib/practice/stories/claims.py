"""Questions in words: one true claim among false ones, or one false claim among true ones."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from lib.figures.view import View
from lib.practice.skill import Problem, Wrong


class Claims(NamedTuple):
    """Each claim comes with the reason why it is true, or why it is false."""

    true: Mapping[str, str]
    false: Mapping[str, str]
    hint: str

    def problem(self, random: Random, story: str, solved: View) -> Problem:
        wants_true = random.random() < 0.6
        odd, rest = (self.true, self.false) if wants_true else (self.false, self.true)
        right, others = random.choice(list(odd)), random.sample(list(rest), 3)
        wanted, unwanted = ("true", "false") if wants_true else ("false", "true")
        return Problem(
            question=f"{story} Which of these is **{wanted}**?",
            answer=right,
            wrong=[
                Wrong(f"took “{one}” to be {wanted}", one, f"You picked a {unwanted} one. {rest[one]}")
                for one in others
            ],
            hint=self.hint,
            solution=f"“{right}” is {wanted}. {odd[right]}",
            solved=solved,
            given={"claims": [right, *others], "wants_true": wants_true},
        )
