"""The kits that students start from."""

import io
import zipfile
from pathlib import Path

import rtoml

from cardtable.catalog.starters import kit
from cardtable.course.keeping.folder import Course
from cardtable.course.settings import SETTINGS
from cardtable.isolation.linux import sandbox as bubblewrap
from cardtable.support.files.text import read_text

LANGUAGE_NAMES = {"python": "Python", "java": "Java", "javascript": "JavaScript", "cpp": "C++"}

_ABOUT = "# The course's options and limits, which cardtable check reads. Changing them here\n"
_ABOUT += "# changes nothing on the server.\n"


def languages_here() -> dict[str, str]:
    """Those that this machine's sandbox can run. The portable one has only Python."""
    return {"python": LANGUAGE_NAMES["python"]} if bubblewrap.why_not() else LANGUAGE_NAMES


def kit_files(course: Course, language: str) -> dict[str, str]:
    settings, limits = course.settings, course.limits
    game = Path(settings.game).name
    files = kit(type(course.game), language, game)
    if own := settings.game_file():
        files[Path(own).name] = read_text(course.folder / own, megabytes=20)
    names = "move_time", "match_time", "start_time", "memory"
    shared = {
        "game": game,
        "options": {"players": str(course.game.players), **settings.option_texts()},
        "limits": {name: getattr(limits, name) for name in names if getattr(limits, name)},
    }
    return files | {SETTINGS: _ABOUT + rtoml.dumps(shared)}


def zipped_kit(course: Course, language: str) -> bytes:
    """A teacher's own game lies beside the bot's folder, or its bots would be taken for theirs."""
    data, game = io.BytesIO(), Path(course.settings.game_file()).name
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in kit_files(course, language).items():
            archive.writestr(name if name == game else f"bot/{name}", text)
    return data.getvalue()
