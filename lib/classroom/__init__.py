"""What learners have done, and what a teacher makes of it."""
