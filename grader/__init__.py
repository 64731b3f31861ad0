"""What an instructor runs: building the course, grading it and reporting on it."""
