from lib.ui.live_class.join_page import show_join

show_join()
