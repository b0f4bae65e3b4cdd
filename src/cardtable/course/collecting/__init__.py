"""From a course site's download to a folder of entries. No student's code is run."""
