"""One line for each measurement, with its ratio to the baseline and whether it meets its target."""

from dataclasses import dataclass, field


@dataclass
class Report:
    baseline: dict[str, float] = field(default_factory=dict)
    missed: int = 0
    lines: int = 0

    def ratio(self, name: str, value: float, target: float, against: str = "") -> str:
        ratio = value / self.baseline[against or name]
        return self._judged(f"{name}={value:.3g} ratio={ratio:.3f}", ratio <= target)

    def at_least(self, name: str, value: float, target: float) -> str:
        return self._judged(f"{name}={value:.3g}", value >= target)

    def at_most(self, name: str, value: float, target: float) -> str:
        return self._judged(f"{name}={value:.3g}", value <= target)

    def line(self, what: str, *figures: str) -> None:
        self.lines += 1
        print(" | ".join([what, *figures]), flush=True)

    def _judged(self, text: str, met: bool) -> str:
        self.missed += not met
        return text if met else f"{text} MISSED"
