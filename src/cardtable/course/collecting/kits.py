"""Making a whole bot of the one file that a student changed, from the starter that it came in."""

import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardtable.catalog import sources
from cardtable.catalog.sources import MANIFEST, is_python, source_text
from cardtable.course.collecting.likeness import is_code, tokens_of

_STARTS = re.compile(r"\bmain\s*\(|\brun\s*\(\s*new\b")
_JAVA_CLASS = re.compile(r"^public\s+(?:final\s+)?class\s+([A-Za-z_]\w{0,99})", re.MULTILINE)
_SAME_LANGUAGE = {".cc": ".cpp"}


@dataclass
class Kit:
    """A starter's files, by their names within it."""

    files: dict[str, Path]

    @cached_property
    def main(self) -> str | None:
        """The source file that its manifest names."""
        if MANIFEST not in self.files:
            return None
        words = set(re.findall(r"\w[\w./-]*", source_text(self.files[MANIFEST])))
        named = [name for name in self.files if is_code(Path(name)) and name in words]
        return max(named, key=lambda name: _starts(self.files[name]), default=None)

    @cached_property
    def words(self) -> set[str]:
        return {word for file in self.files.values() if is_code(file) for word in tokens_of(file)}

    def copy(self, names: Iterable[str], folder: Path) -> None:
        """The student's own files stay."""
        for name in names:
            target = folder / name
            if not (target.exists() or any(each.is_file() for each in target.parents)):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.files[name], target)
                target.chmod(0o755 if self.files[name].stat().st_mode & 0o100 else 0o644)


def read_kit(path: Path) -> Kit:
    if not path.is_dir():
        return Kit({path.name: path})
    return Kit({name: path / name for name in sources.whole_folder(path, "").files})


def complete(folder: Path, kits: Sequence[Kit]) -> None:
    own = [folder / name for name in sources.whole_folder(folder, "").files]
    has_player = bool(sources.player_classes(filter(is_python, own)))
    built = [(kit, main) for kit in kits if not has_player and (main := _main_for(kit, own))]
    if built:
        kit, main = max(built, key=lambda each: len(each[0].words & set(tokens_of(each[1]))))
        _complete_built(kit, main, own)
        return
    for kit in kits:
        if has_player:
            _add_what_is_used(kit, folder, own)
        elif any(
            is_code(file) and file.relative_to(folder).as_posix() in kit.files for file in own
        ):
            kit.copy(kit.files, folder)  # They changed only a module that its bot imports.


def _main_for(kit: Kit, own: Sequence[Path]) -> Path | None:
    """The student's version of the kit's main file, whatever they have called it."""
    if not kit.main:
        return None
    main = Path(kit.main)
    files = [file for file in own if _SAME_LANGUAGE.get(file.suffix, file.suffix) == main.suffix]
    others = [file for file in files if file.name not in kit.files]
    for found in ([f for f in files if f.name == main.name], list(filter(_starts, others))):
        if len(found) == 1:
            return found[0]
    return None


def _complete_built(kit: Kit, main: Path, own: Sequence[Path]) -> None:
    assert kit.main
    manifest = source_text(kit.files[MANIFEST])
    if any(file.name == MANIFEST and source_text(file) != manifest for file in own):
        return  # They build it in their own way.
    folder, name = main.parent, kit.main
    if main.suffix == ".java" and (found := _JAVA_CLASS.search(source_text(main))):
        name = Path(name).with_stem(found[1]).as_posix()  # Java wants the file named after it.
        manifest = re.sub(rf"\b{re.escape(Path(kit.main).stem)}\b", found[1], manifest)
    if not (folder / name).exists():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        main.rename(folder / name)
    kit.copy(kit.files.keys() - {kit.main, MANIFEST}, folder)
    (folder / MANIFEST).write_text(manifest, encoding="utf-8")


def _add_what_is_used(kit: Kit, folder: Path, own: Sequence[Path]) -> None:
    """The kit's modules that their Python imports, and the data that it names."""
    unused = {name for name in kit.files if name != MANIFEST and not (folder / name).exists()}
    users = list(filter(is_python, own)) if not kit.main else []
    for user in users:  # It grows as modules import others.
        modules, text = sources.imports(user), source_text(user)
        used = {
            name
            for name in unused
            if Path(name).parts[0].removesuffix(".py") in modules
            or (not is_code(Path(name)) and re.search(rf"{re.escape(Path(name).name)}['\"]", text))
        }
        kit.copy(used, folder)
        unused -= used
        users += filter(is_python, (folder / name for name in used))


def _starts(file: Path) -> bool:
    return bool(_STARTS.search(source_text(file)))
