"""Skills that make problems, a learner's mastery of them, and tests."""
