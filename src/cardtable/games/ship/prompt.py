"""The fixed words with which a person is asked for a card."""

from collections.abc import Callable, Iterable, Mapping

from cardtable.cards import Card, Rank

SLOTS = "abcdefg"


def ship_text(card: Card) -> str:
    """Suit first, and 1 for the ace: H1, S10, DK."""
    rank = {Rank.ACE: "1", Rank.TEN: "10"}.get(card.rank, card.rank.letter)
    return card.suit.letter.upper() + rank


def hand_line(seat: int, hand: Iterable[Card]) -> str:
    return f"{seat}: {' '.join(map(ship_text, hand))}"


def ask_for_slot(
    seat: int,
    hand: Iterable[Card],
    say: Callable[[str], None],
    ask: Callable[[str], str],
    commands: Mapping[str, Callable[[], None]],
) -> int:
    say(f"Your hand:\n{hand_line(seat, hand)}\n{' '.join(SLOTS)}")
    while (command := ask("cmd: ").strip()) not in list(SLOTS):
        commands.get(command, lambda: say("Invalid choice"))()
    return SLOTS.index(command)
