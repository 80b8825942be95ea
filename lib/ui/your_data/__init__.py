"""The page for a learner's own data. Text from a file never reaches the browser as Markdown or HTML."""
