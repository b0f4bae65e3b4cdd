"""Views and events as JSON, and back again by their annotations."""

from collections.abc import Callable
from typing import Any

import msgspec

from cardtable.cards import EVERY_CARD, Card

_CARDS = {str(card): card for card in EVERY_CARD}

# Cards are the only values that JSON has no form for.
encode = msgspec.json.Encoder(enc_hook=Card.__str__).encode


def reader(kind: Any) -> Callable[[Any], Any]:
    return msgspec.json.Decoder(kind, dec_hook=lambda _, text: _CARDS[text]).decode
