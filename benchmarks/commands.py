"""How long a person waits for a command."""

from benchmarks.measure import time_command


def main():
    time_command(["--help"], 0.3)
    time_command(["hand", "AhKd", "QsQc", "--board", "Ks7d4c4h2s"], 0.5)
