"""Bundled data, seeded generators and the reader of uploaded files."""
