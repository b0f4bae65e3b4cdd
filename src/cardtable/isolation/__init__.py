"""Keeping other people's bots apart: in `processes/`, or in the `portable/` sandbox."""
