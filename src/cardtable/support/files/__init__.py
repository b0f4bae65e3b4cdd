"""Files: reading them as people save them, and writing them without loss."""
