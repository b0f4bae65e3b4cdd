"""One student's uploads, as the folder that they had when they wrote the bot."""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.catalog.sources import children, is_python
from cardtable.catalog.workspace import source_text
from cardtable.course.collecting.archives import ARCHIVE, Allowance, unpack
from cardtable.course.collecting.notebooks import modules_in
from cardtable.errors import InputError, printable

MOST_NESTED = 3
_DEEPEST = 20
_COPY = re.compile(r"(.+?) ?\((\d{1,3})\)((?:\.\w+)*)")  # As a browser names a second download.


class Tidier:
    """`refusals` are the files that could not be used, each with the reason."""

    def __init__(self, folder: Path, refused: Mapping[Path, str]) -> None:
        self.refusals: list[tuple[str, str]] = []
        self.from_notebooks: set[Path] = set()
        self._folder = folder
        self._refused = refused
        self._allowance = Allowance()

    def tidy(self, uploads: Sequence[tuple[Path, str]]) -> None:
        """Later uploads take the place of earlier ones."""
        self._folder.mkdir()
        latest = {name or path: (path, name) for path, name in uploads}
        for path, name in sorted(latest.values(), key=uploads.index):
            if path.is_dir():
                self._add_folder(path, Path(name.strip(".")), 0)
            else:
                self._add(path, Path(name if name.strip(".") else path.name), 0)
        self._keep_last_copies()
        self._open_notebooks()

    def _add_folder(self, folder: Path, place: Path, nesting: int) -> None:
        for _ in range(_DEEPEST):  # People zip the folder that holds their files.
            inside = children(folder)
            if len(inside) != 1 or not inside[0].is_dir() or (inside[0] / "__init__.py").exists():
                break
            folder = inside[0]
        # Loose files come last, since people hand in a mended file beside their archive.
        for path in sorted(_files(folder), key=lambda path: not ARCHIVE.search(path.name)):
            self._add(path, place / path.relative_to(folder), nesting)

    def _add(self, path: Path, place: Path, nesting: int) -> None:
        try:
            if path in self._refused:
                raise InputError(self._refused[path])
            if place.suffix.lower() in (".7z", ".rar"):
                raise InputError("only zip and tar archives can be opened")
            if ARCHIVE.search(place.name):
                self._open_archive(path, place, nesting)
                return
            name = re.sub(r"\.py(\.py|\.txt)?$", ".py", place.name, flags=re.IGNORECASE)
            if not nesting:  # An archive's files were counted as it was unpacked.
                self._allowance.take(path.stat().st_size)
            self._copy(path, self._folder / place.with_name(name))
        except InputError as error:
            self._refuse(place, error)

    def _copy(self, path: Path, target: Path) -> None:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        except (FileExistsError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"it cannot be copied ({error.strerror})") from None
        target.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)

    def _open_archive(self, path: Path, place: Path, nesting: int) -> None:
        if nesting == MOST_NESTED:
            raise InputError(f"it lies within {MOST_NESTED} other archives, which is the limit")
        with TemporaryDirectory(dir=self._folder.parent) as scratch:
            unpack(path, Path(scratch), self._allowance)
            self._add_folder(Path(scratch), place.parent, nesting + 1)

    def _keep_last_copies(self) -> None:
        files = list(_files(self._folder))
        code = "\n".join(source_text(path) for path in files if is_python(path))
        copies = [
            (int(found[2]), path, path.with_name(found[1] + found[3]))
            for path in files
            if (found := _COPY.fullmatch(path.name)) and path.name not in code
        ]
        for _, path, original in sorted(copies):
            if not original.is_dir():
                path.replace(original)

    def _open_notebooks(self) -> None:
        for path in [path for path in _files(self._folder) if path.suffix.lower() == ".ipynb"]:
            try:
                for name, code in modules_in(path).items():
                    if not (module := path.with_name(name)).exists():
                        module.write_text(code, encoding="utf-8")
                        self.from_notebooks.add(module)
                path.unlink()
            except InputError as error:
                self._refuse(path.relative_to(self._folder), error)

    def _refuse(self, place: Path, error: InputError) -> None:
        if str(error) not in (reason for _, reason in self.refusals):
            self.refusals.append((printable(place.as_posix()), str(error)))


def _files(folder: Path, depth: int = 0) -> Iterator[Path]:
    for path in children(folder):
        if not path.is_dir():
            yield path
        elif depth < _DEEPEST:
            yield from _files(path, depth + 1)
