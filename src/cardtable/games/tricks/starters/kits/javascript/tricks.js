// A passive player of tricks, which is told of everything in turn. You need not change this file.
const { Player, run } = require("./cardtable.js");

const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const cards = new Map();

/** Its `rank` runs from 2 to 14, the ace. There is one object for each card, so `===` works. */
function cardOf(text) {
  if (!cards.has(text)) {
    const [rank, suit] = ["23456789TJQKA".indexOf(text[0]) + 2, SUITS["cdhs".indexOf(text[1])]];
    cards.set(text, Object.freeze({ rank, suit, toString: () => text }));
  }
  return cards.get(text);
}

class TrickPlayer extends Player {
  hand = [];

  newGame(players) {}
  receiveCard(card) {}
  notifyOfSpare(card) {}
  notifyOfTrump(suit) {}
  newRound() {}
  notifyOfPlayedCard(card) {}

  choose({ trick }) {
    return trick.length ? this.playCard(cardOf(trick[0]).suit) : this.leadRound();
  }

  observe(event) {
    if (event.kind === "start") {
      this.hand = [];
      this.newGame(event.players);
    } else if (event.kind === "deal") {
      for (const card of event.cards.map(cardOf)) {
        this.hand.push(card);
        this.receiveCard(card);
      }
    } else if (event.kind === "spares") {
      for (const card of event.cards.map(cardOf)) this.notifyOfSpare(card);
    } else if (event.kind === "trump") {
      this.notifyOfTrump(SUITS[event.suit]);
    } else if (event.kind === "trick") {
      this.newRound();
    } else if (event.kind === "action") {
      this.hand = this.hand.filter((card) => card !== cardOf(event.action));
      this.notifyOfPlayedCard(cardOf(event.action));
    }
  }
}

module.exports = { TrickPlayer, run };
