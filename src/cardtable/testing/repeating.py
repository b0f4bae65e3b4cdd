"""A game must come out the same through JSON, from its record, and from a copy."""

import random

import msgspec

from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Start
from cardtable.engine.options import configure
from cardtable.engine.record import read_record
from cardtable.engine.replay import replay_record
from cardtable.engine.wire import encode, reader
from cardtable.errors import BrokenGameError
from cardtable.kit.game import Game
from cardtable.testing.playing import CheckedGame, order_of, require


def check_messages(play: CheckedGame, rng: random.Random) -> None:
    """A bot in its own process must be given just what it would be given in ours."""
    events = [event for step in play.steps for event in step.events]
    kinds = {type(event) for event in events} | {Start}
    tags = [kind.__struct_config__.tag for kind in kinds]
    require(len(set(tags)) == len(tags), f"two classes of event have one tag, among {tags}")
    views = [step.views[0] for step in (play.steps[-1], rng.choice(play.steps))]
    for field_name in ("seat", "players", "hand", "history"):
        require(hasattr(views[0], field_name), f"a view needs the field {field_name}")
    for sent in (*views, *events):
        try:
            arrives = reader(type(sent))(encode(sent)) == sent
        except (AttributeError, TypeError, ValueError, msgspec.MsgspecError):
            arrives = False
        require(arrives, f"{sent!r} does not come through JSON whole: annotate its fields in full")


def check_record(game: Game, play: CheckedGame) -> None:
    record = read_record(play.referee.record(["someone"] * game.players).to_json())
    require(configure(type(game), record.options) == game, "a record does not keep the options")
    try:
        events = replay_record(game, record)
    except BrokenGameError as error:
        raise AssertionError(f"the game's record does not replay: {error}") from None
    told = [event for step in play.steps for event in step.events]
    require(events == told, "the game's record replays with other events")


def check_copies(game: Game, play: CheckedGame) -> None:
    state = game.start(Dealer(order_of(play.dealer), play.dealer.outcomes().picks))
    views = None
    for step in play.steps:
        twin = state.copy()
        twin.step(step.answers)
        untouched = not views or views == {seat: state.view(seat) for seat in views}
        require(untouched, "a copy of the state is not independent of it")
        state.step(step.answers)
        views = {seat: state.view(seat) for seat in step.views}
        require(views == {seat: twin.view(seat) for seat in views}, "a copy goes on differently")
        require(views == step.views, "a view changed after it was handed out")
