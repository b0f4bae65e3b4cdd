"""The routes of the study app, by part. Each makes one call."""
