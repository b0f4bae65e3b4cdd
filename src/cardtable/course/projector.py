"""The running score of a bracket's match, worked out beforehand so that it is right at any game."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict

from cardtable.arena.leagues.final import gain_of
from cardtable.arena.leagues.knockout import Bracket, Pairing
from cardtable.arena.leagues.results import read_summary
from cardtable.arena.playing.blocks import Outcome
from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.catalog.games import game_of
from cardtable.errors import InputError
from cardtable.web.watching.games import Games, PlayedGames, RunGames, the_final
from cardtable.web.watching.page import Scoreboard

ShownMatch = tuple[Sequence[PlayedGames], Scoreboard]


class _EarlierScoreboard(Scoreboard):
    honour: str = "Goes through"


def final_in(results: Path, games: Games) -> ShownMatch:
    played = the_final(games.played)
    bracket = read_summary(results if results.is_dir() else results.parent).knockout
    if not (bracket and bracket.rounds and isinstance(games, RunGames)):
        raise InputError("--final needs the results of a knockout in which a final was played")
    return played, _scoreboard(bracket.rounds[-1].pairings[0], games, played)


def matches_of(bracket: Bracket) -> list[Pairing]:
    """In the order of playing, so that the final is the last."""
    return [pairing for each in bracket.rounds for pairing in each.pairings]


def match_in(bracket: Bracket, pairing: Pairing, games: RunGames) -> ShownMatch:
    """In a bracket two bots meet only once, so their games are those of their match."""
    played = [each for each in games.played if set(pairing.players) <= set(each.players)]
    board = _scoreboard(pairing, games, played)
    is_final = pairing == matches_of(bracket)[-1]
    return played, board if is_final else _EarlierScoreboard(**asdict(board))


def _scoreboard(pairing: Pairing, games: RunGames, played: Sequence[PlayedGames]) -> Scoreboard:
    scores, unit = [(0, 0)], "games won"
    for _, record in (game for each in played for game in games.records(each.numbers)):
        assert record.result
        game, outcome = game_of(record), Outcome(record.result, record.faults)
        one, other = (gain_of(name, game, record.players, outcome) for name in pairing.players)
        scores.append((scores[-1][0] + one, scores[-1][1] + other))
        unit = game.score_unit if ranking_unit(game) else unit
    how = "" if len(set(scores[-1])) > 1 else "by lot" if pairing.by_lot else "as the higher seed"
    return Scoreboard(pairing.players, scores, unit, pairing.winner, how)
