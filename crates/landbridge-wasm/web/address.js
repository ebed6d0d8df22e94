// Keeps the board in the address: `#grid=CODE`, or `#solve=CODE` to open with the answer hidden.
/* exported Address */

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 350;
/** Browsers refuse addresses that are much longer. */
const LONGEST_CODE = 1_000_000;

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

  /** @returns {boolean} Whether the board fits. */
  write() {
    const { engine, board, marks } = this.playground;
    const code = engine.encode(board);
    const fits = code.length <= LONGEST_CODE;
    // A page in a frame's srcdoc has no address of its own.
    if (location.protocol === "about:") return false;
    history.replaceState(null, "", fits ? `#${marks ? "solve" : "grid"}=${code}` : "#");
    return fits;
  }

  async copy() {
    if (!this.write()) return this.playground.tell("This page's address cannot hold this grid.");
    try {
      await navigator.clipboard.writeText(location.href);
      this.playground.tell(`Copied a link to this grid${this.playground.marks ? ", with its answer hidden" : ""}.`);
    } catch {
      this.playground.tell("The browser would not copy the link. It is the address of this page.");
    }
  }
}
