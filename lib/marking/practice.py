"""A class's practice: learners by skill, the commonest wrong methods, and the gradebook."""

from collections import Counter
from collections.abc import Sequence

import htpy as h

from lib.figures import words
from lib.figures.words import spreadsheet_text
from lib.lesson_kit.text import literal
from lib.marking import report
from lib.marking.class_list import Marks
from lib.marking.rows import as_csv
from lib.marking.work import Practised
from lib.practice import mastery
from lib.practice.homework import Homework
from lib.practice.mastery import WORDS, Level

MOST_HARD, MOST_METHODS = 6, 3
SIGNS = {
    Level.MASTERED: h.i(data_tone="good")["★"],
    Level.LEARNED: h.i(data_tone="good")["✓"],
    Level.BEGUN: h.i(data_tone="mended")["…"],
    Level.NEW: h.i(data_tone="none")["·"],
}


def _grid(homework: Homework, works: Sequence[Practised]) -> h.Node:
    titles = [h.th(scope="col")[h.span[skill.title]] for skill in homework.skills]
    head = h.tr[h.th(scope="col")["Learner"], h.th(scope="col")["Learned", h.br, f"of {len(titles)}"], titles]
    rows = [
        h.tr[
            h.th(scope="row")[h.bdi[work.name]],
            h.td[work.learned],
            [
                h.td(title=f"{WORDS[one.level]} · {one.right} of {one.tried} right")[SIGNS[one.level]]
                for one in work.standings.values()
            ],
        ]
        for work in works
    ]
    totals = [h.td[sum(work.standings[skill].level >= Level.LEARNED for work in works)] for skill in homework.skills]
    table = h.table[h.thead[head], h.tbody[rows], h.tfoot[h.tr[h.th(scope="row")["Learned it"], h.td, totals]]]
    return (
        h.h2["Who can do what"],
        h.p[
            f"A skill is learned after {mastery.IN_A_ROW} in a row without help. Wrong answers on the way cost nothing."
        ],
        h.p(".bl-signs")[[h.span[sign, " ", WORDS[level]] for level, sign in SIGNS.items()]],
        h.div(".bl-grid", tabindex="0", role="region", aria_label="Learners by skill")[table],
    )


def _hardest(homework: Homework, works: Sequence[Practised]) -> list[h.Element]:
    tried = {
        skill: [one for work in works for one in work.tries if one.asked.skill == skill.key]
        for skill in homework.skills
    }
    missed = {skill: [one for one in tries if not one.right] for skill, tries in tried.items()}
    articles = []
    for skill in sorted(filter(missed.get, missed), key=lambda skill: -len(missed[skill]))[:MOST_HARD]:
        total, methods = len(tried[skill]), Counter(one.method for one in missed[skill] if one.method)
        articles.append(
            h.article[
                h.small[f"{len(missed[skill])} of {words.count(total, 'problem')} missed"],
                h.h3[skill.title],
                report.share("✓ Right", total - len(missed[skill]), total, "good"),
                [
                    report.share(f"✗ {literal(name[0].upper() + name[1:])}", count, total, "bad")
                    for name, count in methods.most_common(MOST_METHODS)
                ],
                h.a(href=f"practice?skill={skill.key}", target="_blank")["Work one through together"],
            ]
        )
    return articles


def marked(homework: Homework, works: Sequence[Practised]) -> h.Element:
    return report.whole(homework.title, len(works), _grid(homework, works), _hardest(homework, works))


def marks(homework: Homework, works: Sequence[Practised]) -> Marks:
    return Marks(homework.title, "skills learned", len(homework.skills), {work.name: work.learned for work in works})


def gradebook(homework: Homework, works: Sequence[Practised]) -> tuple[str, bytes]:
    rows: list[Sequence[object]] = [
        ["Name", "Handed in", "Learned", "Out of", *(skill.title for skill in homework.skills)]
    ]
    for work in works:
        levels = (WORDS[one.level] for one in work.standings.values())
        rows.append(
            [spreadsheet_text(work.name), f"{work.when:%Y-%m-%d %H:%M}", work.learned, len(homework.skills), *levels]
        )
    return f"boundary-lab-practice-{max(work.when for work in works):%Y-%m-%d}.csv", as_csv(rows, quote_text=True)
