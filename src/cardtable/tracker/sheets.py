"""Statistics in rows, for the terminal, the report and CSV."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial

from cardtable.display.figures import percent
from cardtable.support.intervals import Interval
from cardtable.support.words import counted
from cardtable.tables.payments import fewest_payments
from cardtable.tracker.facts import time_of
from cardtable.tracker.figures import PlayerLeaks, figures_of, habit_figures
from cardtable.tracker.habits import HABITS, MAIN_HABITS, STREETS
from cardtable.tracker.listing import ListedHand
from cardtable.tracker.players import PlayerStats, money_in_words
from cardtable.tracker.splits import Split
from cardtable.tracker.tally import Share, Tally
from cardtable.tracker.tournaments import TournamentFigures

Rows = list[list[str]]

_FEW = 10


def summary(player: PlayerStats) -> str:
    days = dict.fromkeys(time_of(time)[:10] for time in (player.first, player.last) if time)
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
            f"95% interval {_span(total.interval)}" if total.interval else "",
        ],
    ]


def more_results(player: PlayerStats) -> Rows:
    total, sessions = player.total, player.sessions()
    rate, hours = total.adjusted_rate, sum(end - start for start, end in sessions) / 3600
    interval = f"95% interval {_span(rate.interval)}" if rate.interval else ""
    rows = [["Adjusted per 100", f"{rate.per_100:+z,.1f}", interval]]
    rows += [["Rake paid", player.in_words(total.rake, "-"), ""]] if total.rake else []
    return rows + ([["Sessions", f"{len(sessions):,}", f"{hours:,.1f} hours"]] if sessions else [])


def habits_by_street(player: PlayerStats) -> Rows:
    shares, rows = player.total.habits(), [["Street", "Habit", "Share", "95% interval", "Count"]]
    for street in *STREETS, "showdown":
        label = street.capitalize()
        for habit in HABITS:
            share = shares[habit.key]
            if habit.street == street and (interval := habit_figures(*share).interval):
                count = f"{share.times:,} of {share.chances:,} {habit.chances}"
                rows.append([label, habit.title, _percent(share), _shares(interval), count])
                label = ""
    return rows


def tournaments_title(figures: TournamentFigures) -> str:
    played = counted(figures.tournaments, "tournament")
    return f"{figures.name or 'You'}: {played} for {figures.money}"


def tournament_list(figures: TournamentFigures) -> Rows:
    money = partial(_tournament_money, figures)
    rows = [["Tournament", "Day", "Place", "Entries", "Paid", "Won", "Profit"]]
    for each in figures.by_tournament or ():
        place = " of ".join(f"{count:,}" for count in (each.place, each.entrants) if count)
        amounts = money(each.cost), money(each.winnings), money(each.profit, "+")
        facts = each.time[:10], place if each.place else "", f"{each.entries:,}"
        rows.append([f"{each.id}, {each.name}", *facts, *amounts])
    return rows


def tournament_results(figures: TournamentFigures) -> Rows:
    money = partial(_tournament_money, figures)
    extras = {"Bounties": figures.bounties, "Tickets": figures.tickets}
    return [
        ["Profit", money(figures.profit, "+"), ""],
        ["Return on investment", "-" if figures.roi is None else f"{figures.roi:+z,.1%}", ""],
        [
            "In the money",
            percent(figures.in_the_money, 1),
            f"95% interval {_shares(figures.in_the_money_interval)}",
        ],
        ["Paid", money(figures.cost), f"{money(figures.fees)} of it in fees"],
        ["Entries", f"{figures.entries:,}", ""],
        ["Prizes", money(figures.prizes), ""],
        *([title, money(amount), ""] for title, amount in extras.items() if amount),
    ]


def hand_list(hands: Sequence[ListedHand]) -> Rows:
    rows = [["Hand", "Time", "Player", "Position", "Cards", "Board", "Net", "Big blinds", "Play"]]
    for hand in hands:
        where = hand.id, hand.time[:16].replace("T", " "), hand.player, hand.position
        result = f"{Decimal(str(hand.net)):+z,f}", f"{hand.big_blinds:+z,.1f}"
        rows.append([*where, hand.cards, hand.board, *result, " / ".join(filter(None, hand.lines))])
    return rows


def leaks(found: PlayerLeaks) -> Rows:
    rows = [["Leak", "Mostly better", "Lost per 100", "95% interval", "Mistakes", "Costliest hand"]]
    for leak in found.ranked:
        better = "another size" if leak.key.endswith(f".{leak.better}") else leak.better
        rate, span = f"{leak.bb_per_100:.2f}", "{:.2f} to {:.2f}".format(*leak.interval)
        count = f"{leak.mistakes:,} of {leak.decisions:,}"
        rows.append([leak.title, better, rate, span, count, *leak.costliest[:1]])
    return rows


def leaks_sample(found: PlayerLeaks) -> str:
    sampled = f", {found.sampled:,} of them in the fair sample" * (found.sampled < found.reviewed)
    return (
        f"A chart fits {found.compared:,} of {counted(found.decisions, 'decision')} before the "
        f"flop. Of {counted(found.flops, 'hand')} played after it, {found.reviewed:,} "
        f"{'has' if found.reviewed == 1 else 'have'} a review{sampled}."
    )


def habits(player: PlayerStats) -> Rows:
    shares = player.total.habits()
    return [
        [habit.title, _percent(share), f"{share.times:,} of {share.chances:,} {habit.chances}"]
        for habit in MAIN_HABITS
        if (share := shares[habit.key]).chances
    ]


def side_by_side(heading: str, groups: Iterable[tuple[str, PlayerStats, Tally]]) -> Rows:
    rows = [[heading, "Hands", "Net", "Adjusted", "bb/100", "95% interval", "VPIP", "PFR", "3-bet"]]
    for name, player, tally in groups:
        shares = tally.habits()
        money = player.in_words(tally.net), player.in_words(tally.all_in_adjusted)
        rates = f"{tally.bb_per_100:+z,.1f}", _span(tally.interval)
        often = (_in_brief(shares[key]) for key in ("vpip", "pfr", "three_bet"))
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
            if key.endswith("interval"):
                ends = (key.replace("interval", end) for end in ("low", "high"))
                data |= zip(ends, value or ("", ""), strict=True)
            elif key == "habits":
                data |= {name: each.share for name, each in value.items()}
                data |= {f"{name}_chances": each.chances for name, each in value.items()}
            else:
                data[key] = value
        return data | {"net": Decimal(f"{tally.net.normalize():f}")}

    yield ["name", "money", *splits, *flat(chosen[0].total)]
    for player in chosen:
        yield [player.name, player.money, *[""] * len(splits), *flat(player.total).values()]
        for by in splits:
            for name, tally in player.split(by).items():
                group = [name if each == by else "" for each in splits]
                yield [player.name, player.money, *group, *flat(tally).values()]


def _tournament_money(figures: TournamentFigures, amount: float, sign: str = "-") -> str:
    currency = "" if figures.money.endswith("chips") else figures.money
    return money_in_words(amount, currency, 2 if currency else 0, sign)


def _span(interval: Interval | None) -> str:
    return "{:+z,.0f} to {:+z,.0f}".format(*interval) if interval else "-"


def _shares(interval: Interval) -> str:
    return "{:z.0%} to {:.0%}".format(*interval)


def _in_brief(share: Share) -> str:
    """With no count beside it, a percentage of a few chances would mislead."""
    return f"{share.times} of {share.chances}" if 0 < share.chances < _FEW else _percent(share)


def _percent(share: Share) -> str:
    return "-" if share.value is None else percent(share.value, 1)
