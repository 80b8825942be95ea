from lib.ui.practice_page import show_practice

show_practice()
