"""Real poker hands, from PHH and from each site, and their one judge."""
