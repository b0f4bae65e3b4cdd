"""Which rows of a roster each piece of work belongs to, and where that is not known."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from cardtable.course.rosters import Listed
from cardtable.course.students import Identity
from cardtable.support.words import listed

_CLASSROOM = "GitHub Classroom"


@dataclass
class Claim:
    """What a name on a piece of work stands for. Rows count the roster's students, from 0."""

    person: Identity
    named: Set[int] = frozenset()  # One of these handed it in.
    members: Set[int] = frozenset()  # All of these did.
    is_group: bool = False
    rows: list[int] = field(default_factory=list)  # Those that are sure, given the other claims.

    @property
    def unsure(self) -> Set[int]:
        return frozenset() if self.rows else self.named | self.members

    @property
    def doubt(self) -> str:
        """Why the work may be others' too."""
        if self.is_group and self.rows and not self.members:
            return f"{self.person.name} seems to be a group, whose members are not known"
        return ""


@dataclass
class Register:
    students: Sequence[Listed]

    def claims(self, works: Sequence[Sequence[Identity]]) -> list[list[Claim]]:
        """For each work, those of its authors. No row is sure for two of them."""
        claims = [[self.look_up(person) for person in authors] for authors in works]
        every = [claim for own in claims for claim in own]
        named = Counter(min(claim.named) for claim in every if len(claim.named) == 1)
        joined = Counter(row for claim in every for row in claim.members)
        for claim in every:
            own = {row for row in claim.named if len(claim.named) == 1 == named[row]}
            shared = {row for row in claim.members if joined[row] == 1 and not named[row]}
            claim.rows = sorted(own | shared)
        return claims

    def doubts(self, claims: Sequence[Sequence[Claim]]) -> dict[int, str]:
        """The students without work who may have some all the same, each with the reason."""
        rows = [{row for claim in own for row in claim.rows} for own in claims]
        groups = [student.group.casefold() for student in self.students]
        works = Counter(group for own in rows for group in {groups[row] for row in own} if group)
        are_teams = max(works.values(), default=0) == 1  # Or they are only tutorial groups.
        has_teamwork = any(claim.members for own in claims for claim in own)
        found = {}
        for row in set(range(len(self.students))).difference(*rows):
            student = self.students[row]
            if student.has_submitted:
                found[row] = "the roster shows work of theirs that is not in the download"
            elif (are_teams or has_teamwork) and groups[row] in works:
                found[row] = f"the work of another member of {student.group} may be theirs too"
            elif has_teamwork and not student.group:
                found[row] = "the work was done in groups, and the roster gives them none"
        return found

    def why_unmatched(self, claim: Claim) -> str:
        people = [self.students[row].person for row in sorted(claim.unsure)]
        if not people:
            return f"{claim.person.name} is not on the roster"
        names = listed((f"{p.name} ({p.id})" if p.id else p.name for p in people[:10]), "or")
        why = "it may be" if len(claim.named) > 1 else "several submissions may be from"
        return f"the name {claim.person.name} is ambiguous: {why} {names}"

    def fit(self, person: Identity) -> int:
        """2 if the roster has them, 1 if it has their id under another name, and else 0."""
        claim = self.look_up(person)
        if claim.members or (claim.named and not claim.is_group):
            return 2
        return 1 if claim.named else 0

    def look_up(self, person: Identity) -> Claim:
        site = self.students[0].person.site if self.students else ""
        if rows := self._rows("repository", (person.repository or person.name).casefold()):
            is_group = len(rows) > 1 or bool(self.students[min(rows)].group)
            return Claim(person, members=rows, is_group=True) if is_group else Claim(person, rows)
        if person.site == site == "Canvas" and not is_anonymous(person):
            return self._on_canvas(person)
        if person.site == site == "Moodle":
            return self._on_moodle(person)
        has_login = person.site == site == _CLASSROOM and person.id
        rows = self._by_login(person) if has_login else self._by_id_or_name(person)
        return Claim(person, rows) if rows else self._as_group(person)

    def _on_canvas(self, person: Identity) -> Claim:
        """A group's work has the group's name, and one member's id."""
        if not (rows := self._rows("own id", person.id)):
            return Claim(person)
        student, name = self.students[min(rows)], _letters(person.name)
        group, members = _letters(student.group), self._rows("group", student.group.casefold())
        if members and group == name:
            return Claim(person, rows, members, is_group=True)
        if rows & self._rows("name", name) or person.name == person.id:
            return Claim(person, rows)
        # The teacher may have written 3 for Project Group 3.
        return Claim(person, rows, members if name.endswith(group) else set(), is_group=True)

    def _on_moodle(self, person: Identity) -> Claim:
        """A group's work has the group's number, which may be some student's too."""
        rows, name = self._rows("own id", person.id), _letters(person.name)
        if rows & self._rows("name", name):
            return Claim(person, rows)
        if (claim := self._as_group(person)).members:
            return claim
        # A group or a login may stand before the name, and a hidden name is only "Participant".
        names = {row: self.students[row].person.name for row in rows}
        fits = {row for row in rows if name.endswith(tuple(_spellings(names[row])))}
        return Claim(person, fits | {r for r in rows if _letters(names[r]) == name + person.id})

    def _by_login(self, person: Identity) -> set[int]:
        login = person.id.casefold()
        rows = self._rows("own id", login) or self._rows("own id", re.sub(r"-\d+$", "", login))
        if person.repository:  # Whoever is listed with another clone did not hand in this one.
            rows = {row for row in rows if not self.students[row].repository}
        return rows

    def _by_id_or_name(self, person: Identity) -> set[int]:
        """An id if there is one, and else the name, which may itself be an id."""
        named = self._rows("name", _letters(person.name))
        known = {row for key in _general_ids(person) for row in self._by_id(key)}
        if not known and person.site == "Canvas":  # A teacher's own list may have Canvas's ids.
            known = self._by_id(person.id) & named
        if not known and person.site == _CLASSROOM:
            known = self._by_id(re.sub(r"-\d+$", "", person.id))
        return known & named or known or self._by_id(person.name) or named

    def _by_id(self, text: str) -> set[int]:
        """A spreadsheet drops the zeros before a number."""
        return self._rows("id", text.casefold()) or self._rows("number", _number(text))

    def _as_group(self, person: Identity) -> Claim:
        members = self._rows("group", person.name.casefold())
        members = members or self._rows("group's letters", _letters(person.name))
        if len({self.students[row].group.casefold() for row in members}) > 1:  # C++ and C#.
            return Claim(person, members)
        return Claim(person, members=members, is_group=bool(members))

    def _rows(self, kind: str, key: str) -> set[int]:
        return self._index.get((kind, key), set()) if key else set()

    @cached_property
    def _index(self) -> dict[tuple[str, str], set[int]]:
        index = defaultdict(set)
        for row, student in enumerate(self.students):
            for key in _keys(student):
                index[key].add(row)
        return index


def is_anonymous(person: Identity) -> bool:
    return person.site == "Canvas" and person.name == f"anon_{person.id}"


def _keys(student: Listed) -> Iterator[tuple[str, str]]:
    person = student.person
    yield "own id", person.id.casefold()
    yield "group", student.group.casefold()
    yield "group's letters", _letters(student.group)
    yield "repository", student.repository.casefold()
    for key in _general_ids(person):
        yield "id", key.casefold()
        yield "number", _number(key)
    # An older Canvas leaves out every letter that is not in ASCII.
    in_ascii = person.name.encode("ascii", "ignore").decode() if person.site == "Canvas" else ""
    for name in (person.name, in_ascii, f"{person.name} {person.id}"):
        yield from (("name", key) for key in _spellings(name))


def _general_ids(person: Identity) -> set[str]:
    """Canvas's and Moodle's numbers mean nothing elsewhere, and may equal someone's student id."""
    is_private = person.site in ("Canvas", "Moodle") and not is_anonymous(person)
    return {*person.other_ids, "" if is_private else person.id} - {""}


def _number(text: str) -> str:
    return text.lstrip("0") if text.isdigit() else ""


def _words(name: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())[:20]


def _letters(name: str) -> str:
    return "".join(_words(name))


def _spellings(name: str) -> set[str]:
    """With the family name first or last, and without spaces, as Canvas writes it."""
    words = _words(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
