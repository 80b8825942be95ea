"""Small phones, and phones on their side. `python -m tools.cards --screens` holds any other card to the same rule."""

from lib.lesson_kit import course
from tools import cards


def crowding(card):
    panels = card.picture(card.scene).panels
    return len(panels), any(panel.same_scale for panel in panels)


def most_crowded():
    """The first card with two panels and a goal, the first such with a square one, and the recap that offers most."""
    decks = [course.deck(slug) for slug in course.DECKS]
    goals = [(deck, card) for deck in decks for card in deck.cards.values() if card.challenge and not card.is_question]
    pairs = [next(each for each in goals if crowding(each[1]) == (2, is_square)) for is_square in (False, True)]
    fullest = max(decks, key=lambda deck: len(deck.cards) - len(deck.core))
    return [*pairs, (fullest, fullest.recap)]


def test_crowded_cards_keep_their_plots_handles_verdict_and_buttons_on_the_screen(visit, server):
    page = visit("_stcore/health", reduced_motion="reduce").page
    for deck, card in most_crowded():
        for sight in cards.walk(page, server.url, deck, [card]):
            for width, height in cards.SMALL_SCREENS.values():
                page.set_viewport_size({"width": width, "height": height})
                cards.rest(page, deck, card)
                assert page.evaluate(cards.CRAMPED) == [], (deck.slug, sight, width)
