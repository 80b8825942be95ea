"""The handouts from the command line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lib.handouts.assembly import make
from lib.handouts.errors import PrintingError
from lib.handouts.order import (
    DEFAULT_TITLE,
    LENGTHS,
    MOST_VERSIONS,
    PAPERS,
    USUAL_LENGTH,
    VARIANTS,
    AnyOrder,
    ExamOrder,
    Order,
)
from lib.lesson_kit import course
from lib.lesson_kit.links import LOCAL_ADVICE, checked_address, is_local
from lib.lesson_kit.text import TextError
from lib.plans import plans
from lib.practice.catalogue import every_skill
from lib.practice.exam import Exam


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("boundary-lab handouts", description="Write a worksheet or a test, and its key.")
    content = parser.add_mutually_exclusive_group()
    content.add_argument("--plan", choices=plans.PLANS, help="a ready plan")
    content.add_argument(
        "--lessons",
        nargs="+",
        default=course.DECKS,
        metavar="LESSON",
        help=f"any of {', '.join(course.DECKS)} (default: all). Name deeper runs after dots: threshold.rates",
    )
    content.add_argument("--skills", nargs="+", metavar="SKILL", help=f"for a test, any of {', '.join(every_skill())}")
    parser.add_argument("--test", action="store_true", help="a test of the skills, or of those that the lessons teach")
    parser.add_argument("--length", type=int, help=f"a test's questions, up to {LENGTHS[-1]} (default: {USUAL_LENGTH})")
    parser.add_argument("--versions", type=int, help=f"up to {MOST_VERSIONS} variants of a test in one file")
    parser.add_argument("--short", action="store_true", help="only a few cards of each lesson")
    parser.add_argument("--address", default="http://localhost:8501", help="where learners reach the app")
    parser.add_argument("--title", default=DEFAULT_TITLE, help="printed at the top of every page")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="the paper size (default: a4)")
    parser.add_argument("--variant", type=int, default=1, help=f"{VARIANTS[0]} to {VARIANTS[-1]}: changes the numbers")
    parser.add_argument("--output", type=Path, default=Path(), metavar="FOLDER", help="default: the current folder")
    return parser


def _show_progress(share: float, doing: str) -> None:
    if sys.stderr.isatty():
        print(f"{share:4.0%} {doing}".ljust(40), end="\r", file=sys.stderr, flush=True)


def _order(options: argparse.Namespace) -> AnyOrder:
    plan = plans.PLANS[options.plan] if options.plan else plans.of_lessons(options.lessons)
    if not options.test:
        if (options.skills, options.length, options.versions) != (None, None, None):
            raise ValueError("--skills, --length and --versions are for a test. Add --test.")
        return Order(
            plan, checked_address(options.address), options.title, options.paper, options.variant, options.short
        )
    if options.short:
        raise ValueError("--short is for a worksheet. For a shorter test, give a --length.")
    exam = Exam(tuple(options.skills or plan.exam.skills), USUAL_LENGTH if options.length is None else options.length)
    return ExamOrder(
        exam, options.title, options.paper, options.variant, 1 if options.versions is None else options.versions
    )


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    try:
        order = _order(options)
    except ValueError as problem:
        parser.error(str(problem))
    if isinstance(order, Order) and is_local(order.address):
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
