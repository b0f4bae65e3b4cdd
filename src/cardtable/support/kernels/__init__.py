"""What compiled code is built with."""
