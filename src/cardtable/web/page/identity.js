// Who this page is at its table. All the tabs of a browser share one token, from before it has a
// seat, and a link can bring a seat's token from another device.

import { knownTable, rememberInTab, rememberTable, tabToken } from "./memory.js";
import { complain } from "./toast.js";

export const seatLink = ({ link, token }) => `${link}#seat=${token}`;

export class Identity {
  #table;
  #brought; // By a link.
  #offered = null; // In the last hello.
  #token = null;
  #isSeated = false;

  constructor(table, brought) {
    [this.#table, this.#brought] = [table, brought];
  }

  /** The token to say hello with. */
  offer() {
    const own = this.#isSeated ? this.#token : tabToken(this.#table);
    this.#offered = this.#brought ?? own ?? knownTable(this.#table)?.token ?? this.#token;
    return this.#offered;
  }

  /** Take the token of a welcome. If this gives false, the page must say hello again. */
  accept({ token, title }) {
    const known = knownTable(this.#table);
    const isOtherKnown = Boolean(known) && ![token, this.#offered].includes(known.token);
    const brought = this.#brought;
    this.#brought = null;
    if (brought && brought !== token) {
      complain("That link opens no seat. Copy the whole of it.");
      return false;
    }
    const isOwn = brought || this.#isSeated || tabToken(this.#table);
    if (isOtherKnown && !isOwn) return false; // Another tab was quicker.
    this.#token = token;
    if (isOtherKnown && !known.watching)
      rememberInTab(this.#table, token); // Keep both seats.
    else rememberTable(this.#table, { token, title, watching: known ? known.watching : true });
    return true;
  }

  noteSeated(isSeated) {
    if (isSeated && !this.#isSeated && !tabToken(this.#table)) {
      rememberTable(this.#table, { token: this.#token, watching: false });
    }
    this.#isSeated = isSeated;
  }

  /** Has another tab stored a token that this one should take? */
  get isOutdated() {
    const known = knownTable(this.#table)?.token ?? this.#token;
    return !this.#isSeated && !tabToken(this.#table) && known !== this.#token;
  }
}
