// A bot for tricks. See that it plays legally with: cardtable check tricks FOLDER
// A "round" is one trick. `hand` is kept right for you, and what you print goes to the bot's log.
import java.util.Collections;

public class MyBot extends TrickPlayer {
    @Override
    public void newGame(int players) {}

    @Override
    public void receiveCard(Card card) {}

    @Override
    public void notifyOfSpare(Card card) {}

    @Override
    public void newRound() {}

    @Override
    public Card leadRound() {
        return Collections.max(hand);
    }

    @Override
    public Card playCard(Suit suit) {
        for (Card card : hand) if (card.suit == suit) return card;
        return Collections.min(hand);
    }

    @Override
    public void notifyOfPlayedCard(Card card) {}

    @Override
    public String whoAreYou() {
        return "MyBot";
    }

    public static void main(String[] arguments) throws Exception {
        run(MyBot::new);
    }
}
