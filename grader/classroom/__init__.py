"""A class folder: its settings, submissions and marks."""
