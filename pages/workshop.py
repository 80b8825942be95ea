from lib.ui.workshop_page import show_workshop

show_workshop()
