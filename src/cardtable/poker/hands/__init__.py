"""What beats what, in every variant."""
