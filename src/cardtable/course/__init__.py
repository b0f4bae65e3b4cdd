"""A course: from its site's download to marks in its gradebook."""
