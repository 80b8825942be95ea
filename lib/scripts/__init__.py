"""The code behind the pictures: standalone pandas and scikit-learn scripts, with their data inside."""
