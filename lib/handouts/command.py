"""The handouts from the command line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lib.handouts.assembly import make
from lib.handouts.errors import PrintingError
from lib.handouts.order import DEFAULT_TITLE, PAPERS, VARIANTS, Order
from lib.lesson_kit import course
from lib.lesson_kit.links import LOCAL_ADVICE, checked_address, is_local
from lib.lesson_kit.text import TextError
from lib.plans import plans


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("boundary-lab handouts", description="Write a worksheet and its answer key.")
    content = parser.add_mutually_exclusive_group()
    content.add_argument("--plan", type=int, choices=plans.PLANS, help="a ready plan of this many minutes")
    content.add_argument(
        "--lessons",
        nargs="+",
        default=course.DECKS,
        metavar="LESSON",
        help=f"any of {', '.join(course.DECKS)} (default: all). Name deeper runs after dots: threshold.rates",
    )
    parser.add_argument("--short", action="store_true", help="only a few cards of each lesson")
    parser.add_argument("--address", default="http://localhost:8501", help="where learners reach the app")
    parser.add_argument("--title", default=DEFAULT_TITLE, help="printed at the top of every page")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="the paper size (default: a4)")
    parser.add_argument(
        "--variant", type=int, default=1, help=f"{VARIANTS[0]} to {VARIANTS[-1]}: changes the pencil exercises"
    )
    parser.add_argument("--output", type=Path, default=Path(), metavar="FOLDER", help="default: the current folder")
    return parser


def _show_progress(share: float, doing: str) -> None:
    if sys.stderr.isatty():
        print(f"{share:4.0%} {doing}".ljust(40), end="\r", file=sys.stderr, flush=True)


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    try:
        plan = plans.PLANS[options.plan] if options.plan else plans.of_lessons(options.lessons)
        address = checked_address(options.address)
        order = Order(plan, address, options.title, options.paper, options.variant, options.short)
    except ValueError as problem:
        parser.error(str(problem))
    if is_local(order.address):
        print(f"{order.address}: {LOCAL_ADVICE} Pass it as --address.", file=sys.stderr)
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        for name, pdf in zip(order.file_names, make(order, _show_progress), strict=True):
            path = options.output / name
            path.write_bytes(pdf)
            print(f"Wrote {path}".ljust(40 * sys.stderr.isatty()))
    except (PrintingError, TextError, OSError) as problem:
        print(problem, file=sys.stderr)
        return 1
    return 0
