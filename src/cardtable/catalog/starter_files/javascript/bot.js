// A bot for {title}. See that it plays legally with: cardtable check {game} FOLDER
// What you print goes to the bot's log.
const { Player, run } = require("./cardtable.js");

class MyBot extends Player {
  choose(view, choices) {
    // `view` is all that your seat may know: console.log(view) shows it.
    // `choices` are your legal moves as text. `this.random()` is a seeded Math.random().
    return choices[Math.floor(this.random() * choices.length)];
  }

  observe(event) {
    // Each thing that happens comes here. `event.kind` is "start" when a game begins.
  }
}

run(new MyBot());
