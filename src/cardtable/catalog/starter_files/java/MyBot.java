// A bot for {title}. See that it plays legally with: cardtable check {game} FOLDER
// What you print goes to the bot's log.
import java.util.List;

public class MyBot extends Player {
    @Override
    public String choose(Json view, List<String> choices) {
        // `view` is all that your seat may know: System.out.println(view) shows it.
        // Read it like view.get("seat").asInt(). `choices` are your legal moves as text.
        return choices.get(rng.nextInt(choices.size()));
    }

    @Override
    public void observe(Json event) {
        // Each thing that happens comes here. Its "kind" is "start" when a game begins.
    }

    public static void main(String[] arguments) throws Exception {
        run(MyBot::new);
    }
}
