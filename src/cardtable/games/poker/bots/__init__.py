"""The built-in poker bots and advisors."""
