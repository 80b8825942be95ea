"""Worksheets and answer keys, made from the lessons' own scenes, views and text.

Nothing is imported here, so that the child process that draws loads no lesson.
"""
