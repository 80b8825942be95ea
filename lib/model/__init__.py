"""The mathematics, written to be read: numpy and scikit-learn, nothing else."""
