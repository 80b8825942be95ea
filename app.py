"""Boundary Lab: streamlit run app.py"""

from lib.ui.start_page import show_start

show_start()
