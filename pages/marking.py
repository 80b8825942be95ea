from lib.ui.marking_page import show_marking

show_marking()
