"""A learner's own table, from the choice of columns to the fit, its pictures and its downloads.

Nothing here is cached at module level: whatever comes from a table belongs to one `Workspace`.
"""
