from lib.ui.lesson_page import show_lesson

show_lesson("reading")
