"""What tunes the server, and every use of Streamlit's private parts."""
