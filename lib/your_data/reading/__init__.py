"""From bytes to a table: a grid of text, its layout, then its columns. What is unclear becomes a question."""
