"""What the games give a screen to draw."""

from cardtable.cards import spell
from tests.support import act, dealt


def test_raise_presets_count_the_call_into_the_pot():
    referee = dealt("holdem", players=3)
    act(referee, "raise 10")
    controls = referee.game.controls(referee.view(0), referee.waiting[0])
    assert [button.label for button in controls.buttons] == ["Fold", "Call 9"]
    assert dict(controls.slider.presets) == {"½ pot": 21, "Pot": 32, "All in": 200}


def test_pot_limit_offers_no_all_in_that_it_would_refuse():
    referee = dealt("holdem", players=3, betting="pot-limit")
    slider = referee.game.controls(referee.view(2), referee.waiting[2]).slider
    assert dict(slider.presets) == {"½ pot": 4, "Pot": 7}


def test_side_pots_are_shown_while_the_betting_goes_on():
    referee = dealt("holdem", players=3, stack=(10, 100, 100), ante=1)
    act(referee, "raise 30", "call", "call", "raise 5")
    counters = referee.game.scene(referee.view(None)).counters
    shared = {counter.label: counter.value for counter in counters if counter.seat is None}
    assert shared == {"pot": 77, "main pot": 30, "side pots": "42"}


def test_the_winning_five_are_lit_and_named():
    referee = dealt("holdem", "Ac 7d Ad 2h Ks 9c 4d 3s Jh", players=2)
    events = act(referee, "all in", "call")
    scene = referee.game.closing_scene(referee.view(1), events, ["Ann", "Bob"])
    assert spell(sorted(card for zone in scene.zones for card in zone.lit)) == "9c Jh Ks Ac Ad"
    assert scene.status.startswith("Ann wins 400 with one pair, aces")


def test_the_last_trick_stays_until_the_next_lead_and_is_then_put_aside():
    referee = dealt("tricks", "Ac 2c", players=2)

    def last_trick():
        zones = referee.game.scene(referee.view(None)).zones
        return {(z.seat, spell(sorted(z.cards)), spell(z.lit)) for z in zones if "last" in z.label}

    act(referee, *(["Ac", "2c"] if 0 in referee.waiting else ["2c", "Ac"]))
    assert last_trick() == {(0, "Ac", "Ac"), (1, "2c", "Ac")}
    act(referee, referee.waiting[0][0])
    assert last_trick() == {(None, "2c Ac", "Ac")}
