"""Worksheets and answer keys, made from the lessons' own scenes, views and text.

Nothing is imported here, so that the press's child process loads no lesson.
"""
