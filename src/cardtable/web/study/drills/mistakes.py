"""Drills of a player's own mistakes, each as the hand stood when it was made."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import structs

from cardtable.errors import InputError, quoted
from cardtable.tracker.captions import positions_in
from cardtable.tracker.leaks.ranking import LEAST_LOSS, Mistake
from cardtable.tracker.leaks.situations import title_of
from cardtable.tracker.library import Library
from cardtable.tracker.library.reviews import stored_review
from cardtable.web.study.drills.posing import Posed, drawn
from cardtable.web.study.hands import hand_view


class MistakesDrill:
    """Of one `leak`, or of all. `asked` numbers the questions by when they last came."""

    def __init__(
        self, library: Library, mistakes: Sequence[Mistake], leak: str, asked: Mapping[str, int]
    ) -> None:
        self._library, self._asked = library, asked
        self._losses = {
            f"{each.key} {each.seat} {each.number}": each.loss
            for each in mistakes
            if leak in ("", each.leak)
        }
        self.title = f"Your mistakes: {title_of(leak)}" if leak else "Your mistakes"

    def deal(self, rng: np.random.Generator) -> str:
        """The costly ones come sooner, and none comes twice until all have come."""
        if not self._losses:
            raise InputError("no mistakes are known yet: add some hands, or review some")
        if fresh := [question for question in self._losses if question not in self._asked]:
            return fresh[drawn([self._losses[question] for question in fresh], rng)]
        return min(self._losses, key=self._asked.__getitem__)

    def pose(self, question: str) -> Posed:
        if question not in self._losses:
            raise InputError(f"{quoted(question)} is no question of this drill")
        key, seat, number = map(int, question.split())
        record = self._library.hand(key).record
        record = structs.replace(record, players=positions_in(record))  # Names would say less.
        view = hand_view(record, seat, stored_review(self._library, key, seat))
        decision = next(each for each in view.decisions if each.number == number)
        steps = view.game.steps[: view.game.turns[number - 1] + 1]
        picture, hidden = steps[-1].picture, {*range(len(record.players))} - {seat}
        zones = [z for z in picture.scene.zones if z.label != "hand" or z.seat not in hidden]
        scene = structs.replace(picture.scene, zones=tuple(zones))
        told = [line for step in steps[1:] for line in step.log if not line.endswith(" folds.")]
        return Posed(
            structs.replace(picture, scene=scene),
            seat,
            " ".join([f"You are {picture.seats[seat].name}.", *told]),
            decision.actions,
            "bb",
            LEAST_LOSS,
            f"/hand/{key}?seat={seat}&action={number}",
        )

    def follow(self, question: str, action: int, rng: np.random.Generator) -> None:
        return None
