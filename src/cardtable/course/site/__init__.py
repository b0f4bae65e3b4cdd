"""The pages of a course. A private one has its key in its address, so there are no cookies."""
