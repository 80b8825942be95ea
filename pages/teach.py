from lib.ui.teacher_pages import show_private_view

show_private_view()
