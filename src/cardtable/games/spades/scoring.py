"""What a deal of Spades is worth to a team."""

from collections.abc import Sequence

NIL = 100
BAGS_ALLOWED, BAG_PENALTY = 10, 100


def score_deal(bids: Sequence[int], won: Sequence[int], bags: int) -> tuple[int, int]:
    """A team's points for the deal, and the bags that it has afterwards."""
    contract, tricks = sum(bids), sum(won)
    points = sum(-NIL if own else NIL for bid, own in zip(bids, won, strict=True) if not bid)
    if tricks < contract:
        return points - 10 * contract, bags
    penalties, left = divmod(bags + tricks - contract, BAGS_ALLOWED)
    return points + 10 * contract + tricks - contract - BAG_PENALTY * penalties, left
