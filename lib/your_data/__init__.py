"""A learner's own table goes one way: bytes, table (reading/), request, fit (fitting/), view (showing/).

`pipeline` joins the stages, and `store` keeps their results.
"""
