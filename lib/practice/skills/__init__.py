"""Each module has `SKILLS`, in the order in which its lesson teaches them."""
