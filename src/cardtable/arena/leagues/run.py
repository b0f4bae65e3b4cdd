"""A run of a league or a knockout: who is entered, and playing what its file still lacks."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import tee

from cardtable.arena.leagues.run_file import Entered, RunFile
from cardtable.arena.leagues.settings import (
    changed_entries,
    changed_settings,
    game_as_begun,
    settings_of,
)
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, PlayedBlock
from cardtable.arena.statistics.standings import FaultCount
from cardtable.catalog.bots import Bot
from cardtable.catalog.sources import Source
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.support.seeds import seed_or_secret

_FRESH_DEALS = 10**15  # Further on than any run can get.
_log = logging.getLogger("cardtable")


class Run:
    """First `enter` or `update` the bots, then `play`. A run that was stopped goes on."""

    def __init__(
        self, file: RunFile, arena: Arena, game: Game, seed: int | None, own: Mapping[str, object]
    ) -> None:
        """`own` are the settings of the kind of contest."""
        self.file, self.arena, self.game = file, arena, game
        self.seed = seed_or_secret(self._stored_seed() if seed is None else seed)
        self.progress: Callable[[int], None] = lambda games: None
        self.faults: dict[str, FaultCount] = {}
        self.games = 0
        self.new_games = 0  # Those of the games that were not in the file already.
        self._settings = settings_of(game, arena.limits, {**own, "seed": self.seed})

    @property
    def first_deal(self) -> int:
        return int(self.file.settings().get("first deal", 0))

    @property
    def has_fixed_seats(self) -> bool:
        """In a file from before format 3, neither the button nor the neighbours change."""
        return self.file.settings().get("seating") == "fixed"

    def enter(self, bots: Sequence[Bot]) -> list[Bot]:
        """Admit the bots, which must be those that the run began with, if it has begun."""
        self._check_settings()
        if self.file.settings():
            then = {name: entered.digest for name, entered in self.file.entries().items()}
            can_update = self._settings["command"] == "league"
            now = {bot.name: _digest(bot) for bot in bots}
            self._refuse([*changed_entries(then, now)], "add --update, " if can_update else "")
        return self._resume(bots) if self.file.count_games() else self._begin(bots)

    def update(self, bots: Sequence[Bot]) -> list[Bot]:
        """Admit the bots, and drop the games of those that have changed or gone."""
        self._check_settings()
        if not self.file.count_games():
            return self._begin(bots)
        then, digests = self.file.entries(), [_digest(bot) for bot in bots]
        same = {
            bot.name
            for bot, digest in zip(bots, digests, strict=True)
            if then.get(bot.name) == Entered(digest, "") and not bot.problem
        }
        admitted = self.arena.admit(self.game, bots)
        _check_still_start(bot for bot in admitted if bot.name in same)
        has_newcomers = any(bot.name not in same and not bot.problem for bot in admitted)
        with self.file.transaction():
            if has_newcomers and self._was_shown():
                _log.warning("Feedback has shown the old deals, so everybody plays fresh ones.")
                first = self.first_deal + _FRESH_DEALS
                self.file.change_settings({"first deal": str(first), "shown": "false"})
                same.clear()
            self.file.forget(then.keys() - same)
            self._store_entries(admitted, digests)
        return admitted

    def play(self, blocks: Iterable[tuple[str, Block]]) -> Iterator[tuple[Block, PlayedBlock]]:
        """Each block's games, from the file if it has them. `blocks` come with a place to name."""
        named = ((place, _name(place, block), block) for place, block in blocks)
        ours, ahead = tee((*each, self.file.has_block(each[1])) for each in named)
        with closing(self.arena.play(block for _, _, block, has in ahead if not has)) as finished:
            for place, name, block, is_stored in ours:
                played = self.file.block(name) if is_stored else next(finished)
                if not is_stored:
                    self.file.add_block(name, played)
                    self.new_games += len(played.outcomes)
                self._take_note(place, name, block, played)
                yield block, played

    def _stored_seed(self) -> int | None:
        if not (stored := self.file.settings()):
            return None
        try:
            return int(stored["seed"])
        except (KeyError, ValueError):
            raise self.file.damaged("its seed cannot be read") from None

    def _check_settings(self) -> None:
        if stored := self.file.settings():
            self._refuse([*changed_settings(stored, self._settings, self.game)])
            if not stored.get("rules", "").isdecimal():
                raise self.file.damaged("the version of its rules cannot be read")
            if self.file.count_games():
                self.game = game_as_begun(stored, self.game)

    def _begin(self, bots: Sequence[Bot]) -> list[Bot]:
        """Until a game is stored, nothing rests on who could start."""
        digests = [_digest(bot) for bot in bots]
        admitted = self.arena.admit(self.game, bots)
        with self.file.transaction():
            self.file.clear()
            self.file.change_settings(self._settings | {"rules": str(self.game.rules_version)})
            self._store_entries(admitted, digests)
        return admitted

    def _resume(self, bots: Sequence[Bot]) -> list[Bot]:
        then, admitted = self.file.entries(), self.arena.admit(self.game, bots)
        _check_still_start(bot for bot in admitted if not then[bot.name].problem)
        for bot in admitted:
            if then[bot.name].problem and not bot.problem:
                _log.warning(
                    f"notice: {bot.name} can start now, but could not when this run began, so it "
                    "stays out. To let it play, give a new --out, or --update a league."
                )
        return [replace(bot, problem=then[bot.name].problem) for bot in admitted]

    def _store_entries(self, bots: Sequence[Bot], digests: Sequence[str]) -> None:
        pairs = zip(bots, digests, strict=True)
        self.file.replace_entries({bot.name: Entered(digest, bot.problem) for bot, digest in pairs})

    def _was_shown(self) -> bool:
        shown = self.file.settings().get("shown")
        if shown == "unknown":  # Before format 3, only what `grade` wrote tells.
            return any(self.file.path.with_name(n).exists() for n in ("feedback", "board.html"))
        return shown == "true"

    def _take_note(self, place: str, name: str, block: Block, played: PlayedBlock) -> None:
        names, first = [bot.name for bot in block.placed], self.file.first_game_of(name)
        self.arena.keep_logs(block, played, range(first, first + len(played.outcomes)))
        for number, outcome in enumerate(map(block.by_place, played.outcomes), first):
            self.games += 1
            for fault in outcome.faults:
                count = self.faults.setdefault(names[fault.seat], FaultCount())
                count.add(outcome, fault.seat, f"game {number} ({place})")
        self.progress(len(played.outcomes))

    def _refuse(self, changes: Sequence[str], other_mend: str = "") -> None:
        if changes:
            more = f"; and {len(changes) - 8} more" if len(changes) > 8 else ""
            raise InputError(
                f"{self.file.path.parent} holds another run: {'; '.join(changes[:8])}{more}. "
                f"Undo that to resume it, {other_mend}or give a new --out"
            )


def _check_still_start(bots: Iterable[Bot]) -> None:
    for bot in bots:
        if bot.problem:
            raise InputError(f"{bot.name} could start when this run began, but now: {bot.problem}")


def _name(place: str, block: Block) -> str:
    return json.dumps(
        [place, [bot.name for bot in block.seated], block.rotation, block.deals.start]
    )


def _digest(bot: Bot) -> str:
    try:
        return bot.source.digest() if isinstance(bot.source, Source) else bot.problem or bot.spec
    except InputError as error:
        return str(error)
