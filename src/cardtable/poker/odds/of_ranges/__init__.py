"""The equity of two-card ranges."""
