from lib.ui.live_class.desk_page import show_desk

show_desk()
