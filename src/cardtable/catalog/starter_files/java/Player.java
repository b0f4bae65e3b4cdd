// Version 1 of cardtable's bot protocol, for any game. You need not change this file.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

public abstract class Player {
    /** Seeded, so that a run can be repeated. */
    protected static final Random rng = new Random();

    /** Return one of the choices. */
    public abstract String choose(Json view, List<String> choices);

    /** Hear of something that happened. Ignore kinds and fields that you do not know. */
    public void observe(Json event) {}

    /** The name to show in a match, if not its folder's. On a ladder it goes by its alias. */
    public String whoAreYou() {
        return "";
    }

    public static void run(Supplier<Player> maker) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream replies = System.out;
        System.setOut(System.err); // Standard output is for replies.
        Player player = null;
        for (String line; (line = requests.readLine()) != null; ) {
            Json message = Json.parse(line);
            String fields;
            try {
                if (message.get("protocol").isNull()) {
                    fields = answer(player, message);
                } else {
                    rng.setSeed(message.get("seed").asLong());
                    player = maker.get();
                    String name = player.whoAreYou();
                    fields = ",\"protocol\":1" + (name.isEmpty() ? "" : field("name", name));
                }
            } catch (Exception | Error error) {
                StringWriter trace = new StringWriter();
                error.printStackTrace(new PrintWriter(trace));
                fields = field("error", error) + field("traceback", trace);
            }
            replies.println("{\"id\":" + message.get("id") + fields + "}");
            replies.flush();
        }
    }

    private static String answer(Player player, Json message) {
        for (Json event : message.get("events").asList()) player.observe(event);
        if (message.get("choices").isNull()) return "";
        return field("action", player.choose(message.get("view"), message.get("choices").asTexts()));
    }

    private static String field(String name, Object value) {
        String text = String.valueOf(value);
        int length = Math.min(text.codePointCount(0, text.length()), 2000);
        return ",\"" + name + "\":" + Json.quoted(text.substring(0, text.offsetByCodePoints(0, length)));
    }
}
