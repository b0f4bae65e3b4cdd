"""The answer: solving a spot, walking what was found, and saving it."""
