"""The equity of whole or partly known hands, in Omaha and stud."""
