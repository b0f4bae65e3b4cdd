// As much JSON as cardtable's bot protocol needs. You need not change this file.
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class Json {
    private final Map<String, Json> fields = new HashMap<>();
    private final List<Json> items = new ArrayList<>();
    private String text = "";
    private String source = "null";

    /** A field of an object. One that is missing counts as null. */
    public Json get(String name) {
        return fields.getOrDefault(name, new Json());
    }

    /** An item of a list. */
    public Json get(int index) {
        return items.get(index);
    }

    public List<Json> asList() {
        return items;
    }

    /** A list of texts, such as a hand of cards. */
    public List<String> asTexts() {
        List<String> texts = new ArrayList<>();
        for (Json item : items) texts.add(item.asText());
        return texts;
    }

    public String asText() {
        return source.startsWith("\"") ? text : source;
    }

    public int asInt() {
        return Integer.parseInt(asText());
    }

    public long asLong() {
        return Long.parseLong(asText());
    }

    public double asDouble() {
        return Double.parseDouble(asText());
    }

    public boolean asBoolean() {
        return source.equals("true");
    }

    public boolean isNull() {
        return source.equals("null");
    }

    @Override
    public String toString() {
        return source;
    }

    /** The arena's messages have no spaces between values. */
    static Json parse(String line) {
        return new Parser(line).value();
    }

    static String quoted(String text) {
        StringBuilder result = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            boolean isPlain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
            result.append(isPlain ? String.valueOf(letter) : String.format("\\u%04x", (int) letter));
        }
        return result.append('"').toString();
    }

    private static final class Parser {
        private final String line;
        private int at = 0;

        Parser(String line) {
            this.line = line;
        }

        Json value() {
            Json value = new Json();
            int start = at;
            if (take('"')) {
                value.text = restOfText();
            } else if (take('[')) {
                for (; !take(']'); take(',')) value.items.add(value());
            } else if (take('{')) {
                for (; !take('}'); take(',')) {
                    String name = value().text;
                    take(':');
                    value.fields.put(name, value());
                }
            } else {
                while (at < line.length() && ",]}".indexOf(line.charAt(at)) < 0) at++;
            }
            value.source = line.substring(start, at);
            return value;
        }

        private String restOfText() {
            StringBuilder text = new StringBuilder();
            while (!take('"')) {
                if (!take('\\')) {
                    text.append(line.charAt(at++));
                } else if (take('u')) {
                    text.append((char) Integer.parseInt(line.substring(at, at += 4), 16));
                } else {
                    text.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(line.charAt(at++))));
                }
            }
            return text.toString();
        }

        private boolean take(char wanted) {
            boolean isNext = line.charAt(at) == wanted;
            if (isNext) at++;
            return isNext;
        }
    }
}
