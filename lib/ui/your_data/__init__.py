"""The page for a learner's own data. Text from a file goes through `st.text`, never through Markdown."""
