"""A live class: its room, its store, and the learner's and the teacher's side of it."""
