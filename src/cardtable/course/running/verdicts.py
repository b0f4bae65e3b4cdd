"""The few games that tell, within seconds, whether an upload builds and plays legally."""

import time

from cardtable.arena.playing.blocks import Block
from cardtable.arena.playing.pairings import orders, places_in
from cardtable.arena.statistics.standings import FaultCount, Faults
from cardtable.catalog.bots import Bot
from cardtable.course.keeping.versions import UploadVerdict
from cardtable.course.running.copies import BuiltCopy
from cardtable.engine.record import read_record
from cardtable.isolation.limits import BotLimits
from cardtable.isolation.logs import numbered
from cardtable.kit.game import Game
from cardtable.support.seeds import seed_or_secret

_SECONDS = 6  # A slow bot plays fewer games, so that it does not hold up the queue.
_MOST_DEALS = 19


def judge_upload(copy: BuiltCopy, game: Game, limits: BotLimits) -> UploadVerdict:
    verdict = UploadVerdict(is_kit=copy.is_kit, expert=copy.expert, log=copy.log)
    if copy.bot.problem:
        verdict.faults = [Faults("start", copy.bot.problem, 1)]
        return verdict
    # Random play brings about the odd positions that good play avoids.
    rival = Bot("random", "random", game.bots()["random"])
    bots = orders(game, [copy.bot, rival], places_in(game))[0]
    seed, deals, faults = seed_or_secret(None), range(1), FaultCount()
    for place in 0, len(bots) - 1:
        block, began = Block(game, bots, seed, deals, place, limits, True), time.monotonic()
        played = block()
        verdict.pace = (time.monotonic() - began) / len(deals)
        verdict.games += len(deals)
        own = [log for bot, log in zip(block.seated, played.logs, strict=True) if bot is copy.bot]
        verdict.log += numbered("".join(own), [deal + 1 for deal in deals])
        for deal, outcome, record in zip(deals, played.outcomes, played.records, strict=True):
            faults.add(block.by_place(outcome), place, f"game {deal + 1}")
            if faults.listed() and not verdict.record:
                verdict.record = read_record(record)
        if verdict.record:
            break
        deals = range(1, 1 + max(1, min(_MOST_DEALS, int(_SECONDS / (verdict.pace + 0.001)))))
    verdict.faults = faults.listed()
    return verdict
