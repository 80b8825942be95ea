"""A contest in a live class: who is on the board, and which of their moves counts."""

import pytest

from lib.lesson_kit import course
from lib.lessons.trust.birds import PERFECT
from lib.live_class import contest, projector
from lib.live_class.room import YES
from tests.teaching.world import Phone, start

CONTEST, HIDDEN = course.step("trust/contest"), course.step("trust/hidden")
SOUND, LEVEL = (0.8, 0.2, 0.2, 0.8), (0.1, 0.2, 0.9, 0.2)


def entering(file, *lines):
    server, teacher = start(file, real_names=True, plan="trust")
    teacher.tell("slide", CONTEST.slide)
    phones = [Phone(server).join(f"Real name {place}") for place in range(len(lines))]
    for phone, line in zip(phones, lines, strict=True):
        if line:
            phone.tap("move", values={"line": line})
        phone.sync()
    return server, teacher, phones


def alias(phone):
    return phone.side.log.get("alias").value


def lines(server):
    return {entry.alias: entry.scene.line for entry in contest.entries(server.room, server.members, HIDDEN)}


def slide(server):
    return projector.attempt(server.room, server.members, HIDDEN).picture(HIDDEN.card.scene)


def board(server):
    return [text for mark in slide(server).panels[-1].marks for text in mark.text]


def cases_shown(server):
    return sum(len(mark.x) for mark in slide(server).panels[0].marks if mark.style.role == "case")


def test_the_closest_fit_leads_until_the_reveal_and_only_made_up_names_are_shown(file):
    server, teacher, (sound, perfect, _) = entering(file, SOUND, PERFECT.line, None)
    teacher.tell("slide", HIDDEN.slide)
    before = ["Best before the reveal", f"{alias(perfect)}  100%", f"{alias(sound)}  92%"]
    assert board(server) == before and cases_shown(server) == 12 and alias(perfect) in slide(server).caption
    teacher.tell("Reveal")
    assert board(server) == [*before, "Best after it", f"{alias(sound)}  84%", f"{alias(perfect)}  68%"]
    assert cases_shown(server) == 134 and alias(sound) in slide(server).caption
    assert "Real name" not in repr((slide(server), projector.news(server.room, server.members)))


def test_a_move_counts_until_the_reveal_and_not_after_it(file):
    server, teacher, (slow, offline, idle) = entering(file, LEVEL, PERFECT.line, None)
    for phone in (slow, offline, idle):
        phone.tap("move", values={"line": SOUND})
    teacher.tell("slide", HIDDEN.slide)
    news = projector.news(server.room, server.members)
    slow.sync()
    assert projector.news(server.room, server.members) != news
    teacher.tell("Reveal")
    offline.sync(), idle.sync()
    assert lines(server) == {alias(slow): SOUND, alias(offline): PERFECT.line}
    standing = board(server)
    server.restart()
    teacher.sync()
    assert board(server) == standing


def test_ties_are_counted_and_the_last_are_never_named(file):
    server, teacher, phones = entering(file, *[PERFECT.line] * 6, LEVEL)
    teacher.tell("slide", HIDDEN.slide).tell("Reveal")
    assert board(server)[1:6] == [*(f"{alias(phone)}  100%" for phone in phones[:4]), "and 2 more with 100%"]
    assert alias(phones[-1]) not in " ".join(board(server))


def test_reset_show_me_and_removal_take_an_entry_out_and_then_the_card_keeps_its_own_picture(file):
    server, teacher, (reset, shown, removed) = entering(file, SOUND, SOUND, SOUND)
    reset.tap("reset"), shown.tap("show")
    reset.sync(), shown.sync()
    teacher.tell("slide", HIDDEN.slide)
    assert list(lines(server)) == [alias(removed)]
    teacher.tell("removed", YES, removed.side.id)
    assert len(slide(server).panels) == 1


@pytest.mark.parametrize("slug", course.DECKS)
def test_a_contest_is_a_question_that_inherits_the_goal_before_it(slug):
    for run in course.deck(slug).runs.values():
        for entered, card in zip((None, *run), run, strict=False):
            if card.contest:
                assert card.is_question and not entered.is_question and card.inherits == entered.controls
                assert all(0 <= card.facts(entered.end)[fact] <= 1 for fact in card.contest)
