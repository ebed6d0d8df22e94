// Keeps the board in the address: `#grid=CODE`, or `#solve=CODE` to open with the answer hidden.
/* exported Address */

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 350;

class Address {
  /** @param {Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.timer = 0;
    addEventListener("hashchange", () => this.read());
  }

  read() {
    const { playground } = this;
    const [, mode, code] = /^#(grid|solve)=(.*)$/.exec(location.hash) ?? [];
    if (!mode) return;
    try {
      playground.replace(playground.engine.decode(code));
      if (mode === "solve") playground.startChallenge();
    } catch (error) {
      playground.tell(messageOf(error));
    }
  }

  writeSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), ADDRESS_DELAY_MS);
  }

  write() {
    const { engine, board, marks } = this.playground;
    history.replaceState(null, "", `#${marks ? "solve" : "grid"}=${engine.encode(board)}`);
  }

  async copy() {
    this.write();
    try {
      await navigator.clipboard.writeText(location.href);
      this.playground.tell(`Copied a link to this grid${this.playground.marks ? ", with its answer hidden" : ""}.`);
    } catch {
      this.playground.tell("The browser would not copy the link. It is the address of this page.");
    }
  }
}
