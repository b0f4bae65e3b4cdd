// What this browser remembers: a name, and the token for each of its seats.

const TABLE = "cardtable.table.";
const NAME = "cardtable.name";

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false; // Storage is off or full.
  }
}

export const knownName = () => read(NAME) ?? "";

export const rememberName = (name) => write(NAME, name);

export const knownToken = (table) => read(TABLE + table)?.token ?? null;

export const rememberSeat = (table, token, title) =>
  write(TABLE + table, { token, title, time: Date.now() });

export function recentTables() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(TABLE))
      .map((key) => ({ table: key.slice(TABLE.length), ...read(key) }))
      .sort((one, other) => other.time - one.time);
  } catch {
    return [];
  }
}
