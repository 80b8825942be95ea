"""What a class covers, and its slides."""
