"""Explaining a game in which a student's bot had a fault."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.cards import spell
from cardtable.catalog.games import game_of
from cardtable.engine.record import Fault, Record
from cardtable.engine.replay import Replay
from cardtable.errors import printable
from cardtable.support.words import counted
from cardtable.web.watching.steps import Watched, watched

OWN_NAME = "Your bot"

_MOST_CHOICES = 30
_HAPPENED = {
    "illegal": "Its move was not allowed",
    "crash": "It crashed instead of moving",
    "timeout": "It gave no move in time",
    "start": "It did not start",
}


@dataclass(frozen=True)
class FaultStory:
    """Where a bot stood at its fault, and what followed. If no turn came, `action` is 0."""

    action: int
    hand: str
    choices: str
    sentences: list[str]


def own_fault(record: Record, name: str) -> Fault | None:
    """The first, since in a game of teams a bot has several seats."""
    faults = [fault for fault in record.faults if record.players[fault.seat] == name]
    return min(faults, key=lambda fault: fault.action or 0, default=None)


def story_of(record: Record, fault: Fault) -> FaultStory:
    replay, seat = Replay(game_of(record), record), fault.seat
    action, hand, legal = 0, "", ""
    moves: list[str] = []
    for turn in replay.turns():
        if turn.number >= (fault.action or 1) and turn.move.seat == seat:
            if not moves:
                choices = replay.referee.waiting[seat]
                shown = [str(choices[n]) for n in range(min(len(choices), _MOST_CHOICES))]
                legal = ", ".join(shown) + (", ..." if len(choices) > len(shown) else "")
                action, hand = turn.number, spell(replay.referee.view(seat).hand)
            moves.append(printable(turn.move.action, 60))
    sentences = [f"{_HAPPENED[fault.kind]}: {fault.message.rstrip('.')}."]
    if moves:
        rest = f", and then made its other {counted(len(moves) - 1, 'move')}" if moves[1:] else ""
        sentences.append(f"The referee played {moves[0]} for it{rest}.")
    return FaultStory(action, hand, printable(legal), [*sentences, _why_it_lost(record, seat)])


def own_game(
    record: Record, number: int, caption: str, name: str, aliases: Mapping[str, str]
) -> Watched:
    """As its author sees it. It opens at any fault, and of others' faults tells only the kind."""
    names = [OWN_NAME if each == name else aliases.get(each, each) for each in record.players]
    if not (fault := own_fault(record, name)):
        return watched(record, number, caption, names)
    story = story_of(record, fault)
    game = watched(record, number, caption, names, story.action)
    here, last = game.steps[game.start], game.steps[-1]
    here.log = [*here.log, f"{OWN_NAME} is about to fail.", *story.sentences[:-1]]
    last.log = [*last.log, story.sentences[-1]]
    return game


def _why_it_lost(record: Record, seat: int) -> str:
    if ranking_unit(game_of(record)):
        return "A game with a fault counts as the greatest loss that the game allows."
    scores = record.result.scores if record.result else ()
    if scores and scores[seat] == max(scores):
        return "No seat scored more, but it lost, because a bot cannot win a game with a fault."
    return "It lost, as a bot does in any game with a fault, however the cards then fall."
