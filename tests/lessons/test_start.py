"""What the opening's sentences claim."""

from lib.lessons.start.cards import DECK
from lib.lessons.start.pictures import BIRDS, LENGTHS, ONE_WAY, Opening, X, Y

CARDS = DECK.cards


def test_the_hint_names_the_species_with_most_of_the_rings():
    for scene in [Opening(length=length) for length in LENGTHS]:
        ringed = BIRDS.labels[(BIRDS.features[:, 0] >= scene.length) != BIRDS.labels]
        if not CARDS["length"].reached(scene):
            assert ("Chinstraps" in DECK.hints(CARDS["length"], scene)[0]) == (ringed.mean() > 0.5)


def test_the_places_in_the_last_hint_meet_the_goal():
    line = (X.share(40), Y.share(16), X.share(47), Y.share(21))
    assert CARDS["tilt"].reached(Opening(line=tuple(map(float, line))))


def test_only_a_line_that_the_learner_moved_is_called_theirs():
    card, scenes = CARDS["computer"], (Opening(), ONE_WAY, Opening(line=(0.3, 0.1, 0.6, 0.9)))
    assert ["you" in str(card.full_picture(scene).readouts) for scene in scenes] == [False, False, True]
    assert "your" not in DECK.wording(card).prose.lower()


def test_a_hand_can_beat_the_computer_and_a_class_does_not_see_its_line_early():
    assert CARDS["tilt"].facts(ONE_WAY)["mistakes"] < CARDS["computer"].facts(ONE_WAY)["mistakes"]
    assert CARDS["tilt"].challenge.best_fit is None
