// What this browser remembers: a name, whether to make a sound, and its tables with their tokens.

const TABLE = "cardtable.table.";
const NAME = "cardtable.name";
const SILENT = "cardtable.silent";

function read(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function write(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false; // Storage is off or full.
  }
}

export const NO_NAME = "Player";

export const knownName = () => read(NAME) ?? "";

export const rememberName = (name) => write(NAME, name);

export const isSilent = () => Boolean(read(SILENT));

export const rememberSilence = (isWanted) => write(SILENT, isWanted);

/**
 * Its `token` and `title`, the `time` of the last visit, whether that was only `watching`, and
 * whether it has since been `unlisted`.
 */
export const knownTable = (table) => read(TABLE + table);

export const rememberTable = (table, facts) =>
  write(TABLE + table, { ...knownTable(table), ...facts, time: Date.now(), unlisted: false });

/** The token stays, so that the table's link still leads to the seat and its chips. */
export const unlistTable = (table) =>
  write(TABLE + table, { ...knownTable(table), unlisted: true });

export const tabToken = (table) => read(TABLE + table, "sessionStorage");

export const rememberInTab = (table, token) => write(TABLE + table, token, "sessionStorage");

/** The last visited first. */
export function knownTables() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(TABLE))
      .map((key) => ({ table: key.slice(TABLE.length), ...read(key) }))
      .sort((one, other) => other.time - one.time);
  } catch {
    return [];
  }
}
