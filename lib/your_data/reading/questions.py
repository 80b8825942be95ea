"""The one way of asking, and all that a learner can say about how a file is read."""

from typing import NamedTuple

Topic = tuple[str, ...]  # ("cell", column, *texts), ("kind" or "far", column), ("row", number), ("mark" or "unnamed",)

# The answers about a cell. Any other answer is "=" and the label that the cell stands for.
MISSING, REAL = "missing", "real"


class Question(NamedTuple):
    topic: Topic
    text: str
    answers: dict[str, str]  # each with the words on its button


class Reading(NamedTuple):
    """Whatever is empty or None is worked out from the file."""

    sheet: str = ""
    encoding: str = ""
    separator: str = ""
    header_row: int | None = None  # 0 says that there is none
    not_cases: tuple[range, ...] | None = None  # row numbers
    answers: frozenset[tuple[Topic, str]] = frozenset()

    def answer(self, *topic: str) -> str:
        return dict(self.answers).get(topic, "")

    def cells(self, column: str) -> dict[str, str]:
        """The answers about one column's cells. A correction of one outranks an answer about several."""
        ranked = sorted(self.answers, key=lambda pair: -len(pair[0]))
        return {text: answer for topic, answer in ranked if topic[:2] == ("cell", column) for text in topic[2:]}

    def answered(self, answers: dict[Topic, str]) -> "Reading":
        return self._replace(answers=frozenset((dict(self.answers) | answers).items()))
