"""Print some of a skill's problems, to read them: python -m tools.problems probability --count 20"""

import argparse

from lib.lesson_kit.problems import step_of
from lib.practice.catalogue import every_skill


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skills", nargs="*", default=every_skill(), help="keys; all by default")
    parser.add_argument("--count", type=int, default=20)
    options = parser.parse_args()
    for skill in (every_skill()[key] for key in options.skills):
        for seed in range(options.count):
            asked, teaching = skill.ask(seed % len(skill.forms), str(seed), "shown")
            step, table = step_of(asked, teaching), teaching.picture.table
            print(f"\n[{skill.key} {seed}] {asked.question} {teaching.picture.caption}")
            for row in [table.header, *table.rows] if table else []:
                print("   ", " | ".join(row))
            print(f"  Right: {step.in_words(step.solution)}. {teaching.solution}")
            if seed < len(skill.forms):
                print(f"  Hint: {teaching.hint}")
                for given in step.wrong_answers:
                    print(f"  Wrong: {step.in_words(given)}. {step.reply_to(given)}")


if __name__ == "__main__":
    main()
