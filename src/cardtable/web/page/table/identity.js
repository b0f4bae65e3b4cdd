// Who this page is at its table. All the tabs of a browser share one token, from before it has a
// seat, and a link can bring a seat's token from another device.

import { knownTable, rememberInTab, rememberTable, tabToken } from "../common/memory.js";
import { complain } from "../common/toast.js";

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
  accept({ token, title }, isSeated) {
    const known = knownTable(this.#table);
    const isOtherKnown = Boolean(known) && ![token, this.#offered].includes(known.token);
    const brought = this.#brought;
    this.#brought = null;
    // Whoever made a link to a token with no seat would see the cards of whoever sat down with it.
    if (brought && !isSeated) {
      complain("That link opens no seat. Is it whole?");
      return false;
    }
    const isOwn = brought || this.#isSeated || tabToken(this.#table);
    if (isOtherKnown && !isOwn) return false; // Another tab was quicker.
    if (brought && brought !== known?.token) {
      complain("This link opened a seat. Whoever else has it can see your cards.");
    }
    this.#token = token;
    const hasOtherSeat = isOtherKnown && !known.watching;
    if (hasOtherSeat) rememberInTab(this.#table, token);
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
