"""A player's hands, kept on disk. docs/internals/design.md explains the layout."""

from cardtable.tracker.library.importing import Added
from cardtable.tracker.library.library import Library, StoredHand

__all__ = ["Added", "Library", "StoredHand"]
