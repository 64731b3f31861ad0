"""The algorithms, one to a file. Nothing here draws."""
