"""Learning and best responses, in compiled passes over a tree and all of its boards."""
