"""The hand histories of poker sites.

A site's module lists the lines that the site writes, and what each adds to a `Transcript`. That
becomes the same `History` that PHH gives.
"""
