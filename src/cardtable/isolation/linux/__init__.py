"""What only Linux has: the sandbox, and what /proc tells of a process."""
