"""The pages of a live class. Nothing here is imported for a learner who is not in one."""
