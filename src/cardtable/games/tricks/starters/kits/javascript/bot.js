// A bot for tricks. See that it plays legally with: cardtable check tricks FOLDER
// A "round" is one trick. `this.hand` is kept right for you, and what you print goes to the log.
const { TrickPlayer, run } = require("./tricks.js");

class MyBot extends TrickPlayer {
  newGame(players) {}

  receiveCard(card) {}

  notifyOfSpare(card) {}

  newRound() {}

  leadRound() {
    return this.hand.reduce((best, card) => (card.rank > best.rank ? card : best));
  }

  playCard(suit) {
    return this.hand.find((card) => card.suit === suit) ?? this.hand[0];
  }

  notifyOfPlayedCard(card) {}

  whoAreYou() {
    return "MyBot";
  }
}

run(new MyBot());
