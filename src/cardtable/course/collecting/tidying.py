"""One student's uploads, as the folder that they had when they wrote the bot."""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.catalog.sources import children, source_text
from cardtable.course.collecting.archives import ARCHIVE, SizeBudget, unpack
from cardtable.course.collecting.likeness import is_code
from cardtable.course.collecting.notebooks import modules_in
from cardtable.errors import InputError, printable
from cardtable.support.files.unpacking import is_the_machines

MOST_NESTED = 3
_DEEPEST = 20
_CODE_ENDING = re.compile(r"(\.(?:py|java|js|cpp))(\1|\.txt)?$", re.IGNORECASE)
_COPY = re.compile(r"(.+?) ?\((\d{1,3})\)((?:\.\w+)*)")  # As a browser names a second download.


@dataclass
class Tidier:
    """`refused` are files of the download, and `refusals` those of this student, with reasons."""

    folder: Path
    refused: Mapping[Path, str]
    refusals: list[tuple[str, str]] = field(default_factory=list)
    from_notebooks: set[Path] = field(default_factory=set)
    has_unopened: bool = False  # A file may be in order, though we cannot open it.
    _budget: SizeBudget = field(default_factory=SizeBudget)

    def tidy(self, uploads: Sequence[tuple[Path, str]]) -> None:
        """Later uploads take the place of earlier ones."""
        self.folder.mkdir()
        latest = {name or path: number for number, (path, name) in enumerate(uploads)}
        for path, name in (uploads[number] for number in sorted(latest.values())):
            if path.is_dir():
                self._add_folder(path, Path(name.strip(".")), 0)
            else:
                self._add(path, Path(name if name.strip(".") else path.name), 0)
        self._keep_last_copies()
        self._open_notebooks()

    def refuse(self, name: str, error: InputError) -> None:
        if is_the_machines(cause := error.__context__):  # That must never cost a student marks.
            assert cause
            raise cause
        if str(error) not in (reason for _, reason in self.refusals):
            self.refusals.append((printable(name), str(error)))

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
            if path in self.refused:
                raise InputError(self.refused[path])
            if place.suffix.lower() in (".7z", ".rar"):
                self.has_unopened = True
                raise InputError("only zip and tar archives can be opened")
            if ARCHIVE.search(place.name):
                self._open_archive(path, place, nesting)
                return
            name = _CODE_ENDING.sub(lambda found: found[1].lower(), place.name)
            if not nesting:  # An archive's files were counted as it was unpacked.
                self._budget.take(path.stat().st_size)
            self._copy(path, self.folder / place.with_name(name))
        except InputError as error:
            self.refuse(place.as_posix(), error)

    def _copy(self, path: Path, target: Path) -> None:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        except OSError as error:
            if is_the_machines(error):
                raise
            raise InputError(f"it cannot be copied ({error.strerror})") from None
        target.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)

    def _open_archive(self, path: Path, place: Path, nesting: int) -> None:
        if nesting == MOST_NESTED:
            raise InputError(f"it lies within {MOST_NESTED} other archives, which is the limit")
        with TemporaryDirectory(dir=self.folder.parent) as scratch:
            unpack(path, Path(scratch), self._budget)
            self._add_folder(Path(scratch), place.parent, nesting + 1)

    def _keep_last_copies(self) -> None:
        files = list(_files(self.folder))
        code = "\n".join(source_text(path) for path in files if is_code(path))
        copies = [
            (int(found[2]), path, path.with_name(found[1] + found[3]))
            for path in files
            if (found := _COPY.fullmatch(path.name)) and path.name not in code
        ]
        for _, path, original in sorted(copies):
            if not original.is_dir():
                path.replace(original)

    def _open_notebooks(self) -> None:
        for path in [path for path in _files(self.folder) if path.suffix.lower() == ".ipynb"]:
            try:
                for name, code in modules_in(path).items():
                    if not (module := path.with_name(name)).exists():
                        module.write_text(code, encoding="utf-8")
                        self.from_notebooks.add(module)
                path.unlink()
            except InputError as error:
                self.refuse(path.relative_to(self.folder).as_posix(), error)


def _files(folder: Path, depth: int = 0) -> Iterator[Path]:
    for path in children(folder):
        if not path.is_dir():
            yield path
        elif depth < _DEEPEST:
            yield from _files(path, depth + 1)
