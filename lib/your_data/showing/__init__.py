"""A fit in pictures, sentences and files. The words quote the file, so they are never Markdown."""
