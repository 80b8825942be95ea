"""A learner at a card: the log, the result, the screen and its HTML."""
