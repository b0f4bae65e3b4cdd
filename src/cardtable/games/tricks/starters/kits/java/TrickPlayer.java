// A passive player of tricks, which is told of everything in turn. You need not change this file.
import java.util.ArrayList;
import java.util.List;

public abstract class TrickPlayer extends Player {
    public enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    public static final class Card implements Comparable<Card> {
        private static final String RANKS = "23456789TJQKA", SUITS = "cdhs";

        /** From 2 to 14, the ace. */
        public final int rank;
        public final Suit suit;

        public Card(int rank, Suit suit) {
            this.rank = rank;
            this.suit = suit;
        }

        Card(String text) {
            this(RANKS.indexOf(text.charAt(0)) + 2, Suit.values()[SUITS.indexOf(text.charAt(1))]);
        }

        @Override
        public int compareTo(Card other) {
            return hashCode() - other.hashCode();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Card && compareTo((Card) other) == 0;
        }

        @Override
        public int hashCode() {
            return 4 * rank + suit.ordinal();
        }

        @Override
        public String toString() {
            return "" + RANKS.charAt(rank - 2) + SUITS.charAt(suit.ordinal());
        }
    }

    /** The cards held, in the order dealt. */
    protected final List<Card> hand = new ArrayList<>();


    public void newGame(int players) {}

    public void receiveCard(Card card) {}

    public void notifyOfSpare(Card card) {}

    public void notifyOfTrump(Suit suit) {}

    /** Called before each trick. */
    public void newRound() {}

    public abstract Card leadRound();

    public abstract Card playCard(Suit led);

    /** Called for every card, this player's own included. */
    public void notifyOfPlayedCard(Card card) {}

    @Override
    public final String choose(Json view, List<String> choices) {
        List<String> trick = view.get("trick").asTexts();
        return String.valueOf(trick.isEmpty() ? leadRound() : playCard(new Card(trick.get(0)).suit));
    }

    @Override
    public final void observe(Json event) {
        switch (event.get("kind").asText()) {
            case "start":
                hand.clear();
                newGame(event.get("players").asInt());
                break;
            case "deal":
                for (String text : event.get("cards").asTexts()) {
                    hand.add(new Card(text));
                    receiveCard(new Card(text));
                }
                break;
            case "spares":
                for (String text : event.get("cards").asTexts()) notifyOfSpare(new Card(text));
                break;
            case "trump":
                notifyOfTrump(Suit.values()[event.get("suit").asInt()]);
                break;
            case "trick":
                newRound();
                break;
            case "action":
                Card card = new Card(event.get("action").asText());
                hand.remove(card);
                notifyOfPlayedCard(card);
                break;
            default:
        }
    }
}
