"""Timings, as ratios to a plain Streamlit page in the same run: python -m tools.benchmark --help"""
