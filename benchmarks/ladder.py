"""A served course: 120 students upload within a minute, and the ladder finds their known order.

Then three of them upload again, and the time is taken until each new version has a usable rating.

CARDTABLE_LADDER_SECONDS (600) and CARDTABLE_LADDER_STUDENTS (120) make it smaller.
"""

import http.client
import json
import os
import random
import re
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.course import BOT
from benchmarks.measure import COMMAND, verdict
from cardtable.course.keeping.founding import new_course

SECONDS = float(os.environ.get("CARDTABLE_LADDER_SECONDS", 600))
STUDENTS = int(os.environ.get("CARDTABLE_LADDER_STUDENTS", 120))
UPLOADING = min(60, SECONDS / 2)
PAGES_A_SECOND = 10
USABLE = 100  # Elo either side.
NEW_SHARES = 0.0, 0.5, 1.0  # The ends of the ladder are the hardest to rate.
RATED = re.compile(r"Version 2 is rated <b>.*?</b> \((-?[0-9]+) to (-?[0-9]+)\)")


def ask(port, path, data=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST" if data else "GET", path, data)
        response = connection.getresponse()
        body = response.read()
    assert response.status < 300, body
    return body


def main():
    with tempfile.TemporaryDirectory() as name:
        roster = Path(name, "roster.csv")
        roster.write_text("Name,ID\n" + "".join(f"Student {n},s{n}\n" for n in range(STUDENTS)))
        made = new_course(Path(name, "course"), "tricks", roster)
        command = [COMMAND, "course", "serve", Path(name, "course"), "--port=0", "--workers=2"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(server.stdout.readline().rpartition(":")[2])
                ask(port, "/")
                paths = [each.path for each in made.students]
                measure(port, paths, made.teacher.path)
                measure_new_versions(port, paths)
            finally:
                server.terminate()


def measure(port, paths, teachers):
    shares = [number / (STUDENTS - 1) for number in range(STUDENTS)]
    random.Random(1).shuffle(shares)  # So that the order of uploading tells nothing.
    start, known, sent_at, usable_after = time.monotonic(), {}, {}, {}

    def upload(number):
        time.sleep(max(0, start + UPLOADING * number / STUDENTS - time.monotonic()))
        began, code = time.monotonic(), BOT.format(share=shares[number]).encode()
        receipt = json.loads(ask(port, f"{paths[number]}/versions?name=bot.py", code))
        known[receipt["alias"]], sent_at[receipt["alias"]] = shares[number], began
        while receipt["accepted"] is None:
            time.sleep(0.5)
            receipt = json.loads(ask(port, f"{paths[number]}/versions/1"))
        is_kept = receipt["accepted"] and ask(port, f"{paths[number]}/versions/1/file") == code
        return is_kept, time.monotonic() - began

    def look(path, due):
        ask(port, path)
        return due - start, time.monotonic() - due

    def follow():
        while time.monotonic() < start + SECONDS:
            for player in json.loads(ask(port, "/api/standings"))["players"]:
                low, high = player["interval"]
                if player["alias"] in sent_at and high - low <= 2 * USABLE:
                    alias = player["alias"]
                    usable_after.setdefault(alias, time.monotonic() - sent_at[alias])
            time.sleep(1)

    (follower := threading.Thread(target=follow)).start()
    with ThreadPoolExecutor(STUDENTS) as uploaders, ThreadPoolExecutor(50) as readers:
        uploads, looks = [uploaders.submit(upload, number) for number in range(STUDENTS)], []
        rng, pages, due = random.Random(2), [*paths, teachers, "/"], start
        # Requests come at their own times, however slow the answers are.
        while (
            due := due + 1 / (PAGES_A_SECOND if due < start + UPLOADING else 1)
        ) < start + SECONDS:
            time.sleep(max(0, due - time.monotonic()))
            looks.append(readers.submit(look, rng.choice(pages), due))
    follower.join()
    players = [p for p in json.loads(ask(port, "/api/standings"))["players"] if not p["baseline"]]

    kept, waits = zip(*(each.result() for each in uploads), strict=True)
    print(f"a course of {STUDENTS}, who upload within {UPLOADING:g} s, after {SECONDS:g} s:")
    print(f"  {kept.count(False)} uploads lost or refused, target 0 {verdict(all(kept))}")
    print(f"  verdicts in {np.median(waits):.1f} s, and at worst {max(waits):.1f} s")
    for label, is_early in ("while they upload", True), ("afterwards", False):
        times = [1000 * t for at, t in (x.result() for x in looks) if (at < UPLOADING) == is_early]
        slow = np.percentile(times, 99)
        print(f"  {len(times)} pages {label}: p99 {slow:.0f} ms, target 200 {verdict(slow < 200)}")
    soon, longest = sum(t < 120 for t in usable_after.values()), max([0, *usable_after.values()])
    print(f"  {len(usable_after)} rated to within {USABLE} Elo: {soon} of them in 120 s", end="")
    print(f" from their upload, and the slowest in {longest:.0f} s")
    agreement = spearmanr([known[p["alias"]] for p in players], [p["rating"] for p in players])[0]
    games = np.median([player["games"] for player in players])
    is_met = agreement >= 0.95 and len(players) == STUDENTS
    print(f"  {len(players)} rated, on a median of {games:,.0f} games")
    print(f"  rank correlation {agreement:.3f}, target 0.95 {verdict(is_met)}")


def measure_new_versions(port, paths):
    def wait(path, share):
        began = time.monotonic()
        ask(port, f"{path}/versions?name=bot.py", BOT.format(share=share).encode())
        while time.monotonic() < began + 180:
            found = RATED.search(ask(port, path).decode())
            if found and int(found[2]) - int(found[1]) <= 2 * USABLE:
                return time.monotonic() - began
            time.sleep(1)
        return float("inf")

    with ThreadPoolExecutor(len(NEW_SHARES)) as students:
        waits = list(students.map(wait, paths, NEW_SHARES))
    each = ", ".join(f"{seconds:.0f} s" for seconds in waits)
    print(f"  a weak, a middling and a strong new version within {USABLE} Elo in {each},", end="")
    print(f" target 120 s {verdict(max(waits) < 120)}")
