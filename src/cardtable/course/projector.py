"""The running score of a final, worked out beforehand so that it is right at any game."""

from collections.abc import Sequence
from pathlib import Path

from cardtable.arena.leagues.final import gain_of
from cardtable.arena.leagues.results import read_summary
from cardtable.arena.playing.blocks import Outcome
from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.catalog.games import game_of
from cardtable.errors import InputError
from cardtable.web.watching.games import Games, PlayedGames, RunGames, the_final
from cardtable.web.watching.page import Scoreboard


def final_in(results: Path, games: Games) -> tuple[Sequence[PlayedGames], Scoreboard]:
    played = the_final(games.played)
    bracket = read_summary(results if results.is_dir() else results.parent).knockout
    if not (bracket and bracket.rounds and isinstance(games, RunGames)):
        raise InputError("--final needs the results of a knockout in which a final was played")
    pairing = bracket.rounds[-1].pairings[0]
    scores, unit = [(0, 0)], "games won"
    for _, record in (game for each in played for game in games.records(each.numbers)):
        assert record.result
        game, outcome = game_of(record), Outcome(record.result, record.faults)
        one, other = (gain_of(name, game, record.players, outcome) for name in pairing.players)
        scores.append((scores[-1][0] + one, scores[-1][1] + other))
        unit = game.score_unit if ranking_unit(game) else unit
    how = "" if len(set(scores[-1])) > 1 else "by lot" if pairing.by_lot else "as the higher seed"
    return played, Scoreboard(pairing.players, scores, unit, pairing.winner, how)
