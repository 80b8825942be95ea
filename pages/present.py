from lib.ui.present_page import show_presenter

show_presenter()
