// Undo and redo, of states that are kept as text.
/* exported UndoStack */

const MOST_UNDOS = 200;

class UndoStack {
  constructor() {
    /** @type {Record<"undo" | "redo", string[]>} */
    this.states = { undo: [], redo: [] };
  }

  /** @param {string} before The state before a change. */
  remember(before) {
    this.states = { undo: [...this.states.undo, before].slice(-MOST_UNDOS), redo: [] };
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {string} present
   * @returns {string} The state to go to, which is the present one at either end.
   */
  travel(way, present) {
    const state = this.states[way].pop();
    if (state === undefined) return present;
    this.states[way === "undo" ? "redo" : "undo"].push(present);
    return state;
  }
}
