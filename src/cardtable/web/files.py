"""Where the page's files are."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")
