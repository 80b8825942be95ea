from lib.ui.join_page import show_join

show_join()
