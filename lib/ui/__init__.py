"""The pages' shared pieces. The only package that imports streamlit."""
