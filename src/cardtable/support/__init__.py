"""What any program needs: files, seeds, processes, databases and compiling."""
