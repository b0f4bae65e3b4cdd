"""Card games that people can play, program and measure."""

import lazy_loader

# The names are in `__init__.pyi`. Each is imported on first use, since a bot needs few of them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
