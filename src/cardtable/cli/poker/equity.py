"""`cardtable equity`"""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import click

from cardtable.cards import Card, Suit, spell
from cardtable.cli.common import flags
from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import notice, paint, print_json, progress_bar, table
from cardtable.display.figures import percent
from cardtable.display.hand_chart import Figure, HandChart
from cardtable.errors import InputError, printable
from cardtable.poker.hands.variant_names import NAMED, NamedVariant, named_variant
from cardtable.poker.odds.equities import prepare
from cardtable.poker.odds.outs import Outs, outs_of, read_players
from cardtable.poker.odds.results import Effort, Equity
from cardtable.support.words import counted, listed

_VARIANTS = [name for name, game in NAMED.items() if not game.variant.has_draws]


@click.command()
@click.argument("ranges", metavar="RANGE RANGE...", nargs=-1, required=True)
@click.option("--board", default="", metavar="CARDS", help="3, 4 or 5 shared cards.")
@click.option(
    "--variant",
    default="holdem",
    metavar="NAME",
    help=f"The game: {listed(_VARIANTS, 'or')}. The default is holdem.",
)
@click.option("--dead", default="", metavar="CARDS", help="Cards that are out of play.")
@click.option("--exact", is_flag=True, help="Count every deal, however long it takes.")
@click.option("--trials", type=flags.COUNT, help="Sample this many deals.")
@click.option("--grid", is_flag=True, help="Show the first range as a 13 by 13 chart.")
@click.option(
    "--outs", "lists_outs", is_flag=True, help="List the outs, and the equity after each next card."
)
@flags.seed_flag
@flags.workers_flag
@flags.json_flag
def equity(
    ranges: Sequence[str],
    board: str,
    variant: str,
    dead: str,
    exact: bool,
    trials: int | None,
    grid: bool,
    lists_outs: bool,
    seed: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Work out each poker player's share of the pot.

    A RANGE is a hand (AhKd) or a list like QQ+,AKs,A5s-A2s,JTo:0.5, or 15%, or random. In Omaha
    and stud it is a player's cards, with x for one that is not known. The answer is exact if that
    takes under about two seconds, and is otherwise sampled.

    \b
    Examples: cardtable equity AhKh "TT+,AQs+" random --board Qh7h2c
              cardtable equity AAxx KsQsJdTd --variant omaha
    """
    game = named_variant(variant)
    if grid and not game.has_ranges:
        raise InputError(f"--grid charts hands of two cards, and is not for {game.title}")
    effort = Effort(exact or None, trials, seed, workers)
    players = read_players(ranges, board, game) if lists_outs else ranges
    calculation = prepare(players, board, dead, variant, effort)
    _note_split_ranges(ranges)
    try:
        with progress_bar("Counting" if calculation.exact else "Sampling") as progress:
            calculation.run(progress)
    except KeyboardInterrupt:
        if calculation.trials:  # Part of a sample is still an answer, unlike part of a count.
            _print(calculation.result(), calculation.boards, game, grid, as_json)
        raise
    result, outs = calculation.result(), None
    if lists_outs:
        with progress_bar("Trying each card") as progress:
            effort = effort._replace(seed=seed if result.seed is None else result.seed)
            outs = outs_of(players, result, board, dead, variant, effort, progress)
    _print(result, calculation.boards, game, grid, as_json, outs)
    if calculation.is_cut_short:
        notice(
            "notice: these ranges are slow to deal, so sampling stopped above the usual standard "
            "error of 0.020%. A few million --trials reach it, but take much longer."
        )


def _note_split_ranges(ranges: Sequence[str]) -> None:
    """A shell parts a range at its spaces, and leaves a comma hanging."""
    for first, second in pairwise(ranges):
        is_quoted = " " in first + second
        if not is_quoted and (first.endswith((",", ";")) or second.startswith((",", ";"))):
            joined = printable(f"{first} {second}", 60)
            notice(
                f"notice: each argument is a player, so there are {len(ranges)}. "
                f'If "{joined}" is one range, put it in quotes.'
            )
            return


def _print(
    result: Equity,
    boards: int,
    game: NamedVariant,
    grid: bool,
    as_json: bool,
    outs: Outs | None = None,
) -> None:
    if as_json:
        data = {k: v for k, v in dataclasses.asdict(result).items() if grid or k != "grid"}
        if outs:
            for player, cards in zip(data["players"], outs.outs, strict=True):
                player["outs"] = [*map(str, cards)]
            data["next_cards"] = {str(card): shares for card, shares in outs.equities.items()}
        print_json(data)
        return
    places = 4 if result.exact else 2
    names = ["equity", "scoop", "high", "low"] if game.is_hi_lo else ["equity", "win", "tie"]
    held = "Range" if game.has_ranges else "Hand"
    rows = [["", held, *map(str.title, names), "" if result.exact else "Std error"]]
    for number, player in enumerate(result.players, 1):
        shares = [percent(getattr(player, name), places) for name in names]
        error = "" if result.exact else percent(player.stderr, 3)
        rows.append([str(number), printable(player.range, 36), *shares, error])
    print(table(rows, "><>" + ">" * len(names)))
    each = f" of {boards} boards each" if boards > 1 else ""
    print(
        f"Sampled: {counted(result.trials, 'trial')}{each}, seed {result.seed}."
        if result.trials
        else "Exact."
    )
    if categories := result.players[0].categories:
        rows = [["Ends with", *(f"Player {n}" for n, _ in enumerate(result.players, 1))]]
        for name in categories:
            chances = [player.categories[name] for player in result.players]
            if any(chances):
                rows.append([name.replace("_", " "), *(percent(c) if c else "-" for c in chances)])
        print("\n" + table(rows, "<" + ">" * len(result.players)))
    if grid:
        print("\nPlayer 1's equity in percent. Suited hands are above the diagonal.")
        cells = {name: Figure(f"{100 * share:.0f}", share) for name, share in result.grid.items()}
        print(drawn_chart(HandChart(cells, ranks=len(game.variant.deck) // 4)))
    if outs:
        print("\n" + paint("\n".join(_outs_in_words(outs))))
        for player in range(len(outs.outs) if len(outs.outs) > 2 else 1):
            how = "" if outs.exact else ", from samples"
            print(f"\nPlayer {player + 1}'s equity after each next card{how}:")
            print(_next_cards({card: shares[player] for card, shares in outs.equities.items()}))


def _outs_in_words(outs: Outs) -> Iterator[str]:
    aim = "to the best hand" if outs.are_hands_known else "to be the favourite"
    for number, (cards, ties) in enumerate(zip(outs.outs, outs.ties, strict=True), 1):
        if cards:
            yield f"Player {number} has {counted(len(cards), 'out')} {aim}: {spell(cards)}"
        if ties:
            yield f"Player {number} draws level with {counted(len(ties), 'card')}: {spell(ties)}"
    if not any(outs.outs) and not any(outs.ties):
        yield "Nobody has an out: no next card changes who is ahead."


def _next_cards(equities: Mapping[Card, float]) -> str:
    ranks = sorted({card.rank for card in equities}, reverse=True)
    cells = {(card.suit, card.rank): percent(share, 0) for card, share in equities.items()}
    rows = [["", *(rank.letter for rank in ranks)]]
    rows += [
        [str(suit), *(cells.get((suit, rank), ".") for rank in ranks)] for suit in reversed(Suit)
    ]
    return table(rows, "<" + ">" * len(ranks))
