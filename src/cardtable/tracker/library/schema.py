"""The library's file."""

import os
from pathlib import Path

from platformdirs import user_data_path

from cardtable.records.runs import LIBRARY_MARK
from cardtable.support.files.store import Schema

# Raise this when a reader, a habit or a column changes. Each library then reads its sources again.
EDITION = 2

SCHEMA = Schema(
    "library",
    LIBRARY_MARK,
    [
        # `sources` are the files as they came, and all else can be made again from them. A source's
        # `games` are null until it has been read to its end. A hand keeps its id for good, and has
        # no `page` while the readers refuse it. The tables from `unfinished` on are the user's own
        # work. An unfinished hand has a key below 0. A review's `newest` is the library's last
        # hand when it was made.
        """
        CREATE TABLE edition (number INTEGER NOT NULL);
        CREATE TABLE sources (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, digest BLOB NOT NULL UNIQUE,
            size INTEGER NOT NULL, games INTEGER, is_summary INTEGER NOT NULL
        );
        CREATE INDEX sources_by_name ON sources (name);
        CREATE INDEX unread_sources ON sources (is_summary) WHERE games IS NULL;
        CREATE TABLE contents (source INTEGER PRIMARY KEY REFERENCES sources, gzip BLOB NOT NULL);
        CREATE TABLE refusals (
            source INTEGER NOT NULL REFERENCES sources, status TEXT NOT NULL, place TEXT NOT NULL,
            line INTEGER, action INTEGER, message TEXT NOT NULL
        );
        CREATE INDEX refusals_by_source ON refusals (source);

        CREATE TABLE pages (id INTEGER PRIMARY KEY, records BLOB NOT NULL);
        CREATE TABLE hands (
            id INTEGER PRIMARY KEY, number TEXT NOT NULL, identity BLOB NOT NULL,
            source INTEGER NOT NULL REFERENCES sources, place TEXT NOT NULL,
            page INTEGER REFERENCES pages, line INTEGER NOT NULL
        );
        CREATE INDEX hands_by_number ON hands (number);
        CREATE INDEX hands_by_source ON hands (source);
        CREATE TABLE heroes (site TEXT, name TEXT, PRIMARY KEY (site, name)) WITHOUT ROWID;

        CREATE TABLE blocks (id INTEGER PRIMARY KEY AUTOINCREMENT, hands INTEGER NOT NULL);
        CREATE TABLE columns (
            block INTEGER NOT NULL REFERENCES blocks, name TEXT NOT NULL, kind TEXT NOT NULL,
            data BLOB NOT NULL, words TEXT, UNIQUE (block, name)
        );
        CREATE TABLE decisions (
            hand INTEGER NOT NULL REFERENCES hands, number INTEGER NOT NULL, seat INTEGER NOT NULL,
            position TEXT NOT NULL, depth REAL NOT NULL, line TEXT NOT NULL, holding TEXT NOT NULL,
            action TEXT NOT NULL, size REAL, is_hero INTEGER NOT NULL, game TEXT NOT NULL,
            players INTEGER NOT NULL, ante REAL NOT NULL, is_raked INTEGER NOT NULL,
            is_plain INTEGER NOT NULL, PRIMARY KEY (hand, number)
        ) WITHOUT ROWID;
        CREATE TABLE tournaments (
            site TEXT, number TEXT, player TEXT, summary TEXT NOT NULL,
            PRIMARY KEY (site, number, player)
        ) WITHOUT ROWID;

        CREATE TABLE unfinished (
            id INTEGER PRIMARY KEY, text TEXT NOT NULL, record TEXT NOT NULL UNIQUE
        );
        CREATE TABLE reviews (
            hand INTEGER, seat INTEGER, newest INTEGER NOT NULL, costs TEXT NOT NULL,
            review BLOB NOT NULL, PRIMARY KEY (hand, seat)
        );
        CREATE TABLE notes (hand INTEGER PRIMARY KEY, note TEXT NOT NULL);
        CREATE TABLE tags (hand INTEGER, tag TEXT, PRIMARY KEY (hand, tag)) WITHOUT ROWID;
        CREATE TABLE spots (
            id INTEGER PRIMARY KEY, question TEXT NOT NULL UNIQUE, time REAL NOT NULL
        );
        CREATE TABLE drills (drill TEXT PRIMARY KEY, title TEXT NOT NULL, time REAL NOT NULL);
        CREATE TABLE answers (
            id INTEGER PRIMARY KEY, drill TEXT NOT NULL, question TEXT NOT NULL, time REAL NOT NULL,
            loss REAL NOT NULL, is_right INTEGER NOT NULL
        );
        CREATE INDEX answers_by_drill ON answers (drill);
        CREATE TABLE misses (
            drill TEXT, question TEXT, streak INTEGER NOT NULL, due_answers INTEGER NOT NULL,
            due_time REAL NOT NULL, PRIMARY KEY (drill, question)
        )
        """,
    ],
    shared_log=True,
)
# What is thrown away before the sources are read again.
DERIVED = ("refusals", "pages", "heroes", "columns", "blocks", "decisions", "tournaments")


def usual_place() -> Path:
    given = os.environ.get("CARDTABLE_LIBRARY")
    return Path(given) if given else user_data_path("cardtable", False) / "library.sqlite"
