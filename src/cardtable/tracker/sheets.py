"""Statistics in rows, for the terminal, the report and CSV."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from cardtable.display.figures import percent
from cardtable.support.words import counted
from cardtable.tables.payments import fewest_payments
from cardtable.tracker.figures import figures_of
from cardtable.tracker.habits import HABITS
from cardtable.tracker.players import PlayerStats, Split
from cardtable.tracker.tally import Share, Tally

Rows = list[list[str]]


def summary(player: PlayerStats) -> str:
    days = dict.fromkeys(filter(None, [player.first[:10], player.last[:10]]))
    when = f", {' to '.join(days)}" if days else ""
    return f"{counted(player.total.hands, 'hand')} for {player.money}{when}"


def results(player: PlayerStats) -> Rows:
    """Each row is a title, a figure and a remark."""
    total = player.total
    luck = player.in_words(abs(total.luck), "-")
    how = f"all-ins ran {luck} {'above' if total.luck > 0 else 'below'} their equity"
    return [
        ["Net", player.in_words(total.net), ""],
        ["All-in adjusted", player.in_words(total.all_in_adjusted), how if total.luck else ""],
        [
            "Big blinds per 100",
            f"{total.bb_per_100:+z,.1f}",
            f"95% interval {_span(total)}" if total.interval else "",
        ],
    ]


def habits(player: PlayerStats) -> Rows:
    shares = player.total.habits()
    return [
        [habit.title, _percent(share), f"{share.times:,} of {share.chances:,} {habit.chances}"]
        for habit in HABITS
        if (share := shares[habit.key]).chances
    ]


def side_by_side(heading: str, groups: Iterable[tuple[str, PlayerStats, Tally]]) -> Rows:
    rows = [[heading, "Hands", "Net", "Adjusted", "bb/100", "95% interval", "VPIP", "PFR", "3-bet"]]
    for name, player, tally in groups:
        shares = tally.habits()
        money = player.in_words(tally.net), player.in_words(tally.all_in_adjusted)
        rates = f"{tally.bb_per_100:+z,.1f}", _span(tally)
        often = (_percent(shares[key]) for key in ("vpip", "pfr", "three_bet"))
        rows.append([name, f"{tally.hands:,}", *money, *rates, *often])
    return rows


def payments(everyone: list[PlayerStats]) -> Rows | None:
    """Each row is a payer, a payee and an amount. There are none if the results do not add up."""
    results = {player: int(player.total.net * 100) for player in everyone}
    if sum(results.values()):
        return None
    return [
        [payer.name, payee.name, payer.in_words(Decimal(cents) / 100, "-")]
        for payer, payee, cents in fewest_payments(results)
    ]


def csv_rows(chosen: Sequence[PlayerStats], splits: Sequence[Split]) -> Iterator[list[object]]:
    def flat(tally: Tally) -> dict[str, object]:
        data: dict[str, object] = {}
        for key, value in figures_of(tally).items():
            is_pair = key == "interval"
            data |= (
                zip(("low", "high"), value or ("", ""), strict=True) if is_pair else {key: value}
            )
        return data | {"net": Decimal(f"{tally.net.normalize():f}")}

    yield ["name", "money", *splits, *flat(chosen[0].total)]
    for player in chosen:
        yield [player.name, player.money, *[""] * len(splits), *flat(player.total).values()]
        for by in splits:
            for name, tally in player.split(by).items():
                group = [name if each == by else "" for each in splits]
                yield [player.name, player.money, *group, *flat(tally).values()]


def _span(tally: Tally) -> str:
    return "{:+z,.0f} to {:+z,.0f}".format(*tally.interval) if tally.interval else "-"


def _percent(share: Share) -> str:
    return "-" if share.value is None else percent(share.value, 1)
