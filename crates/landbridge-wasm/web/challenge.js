// "Solve it yourself": has the engine judge the user's marks, and give hints.
/* exported Challenge */

const GRADE_BADGES = { unfinished: "not yet", works: "it works", unbeaten: "unbeaten", optimal: "solved!" };

class Challenge {
  /**
   * @param {Engine} engine
   * @param {BoardView} view
   */
  constructor(engine, view) {
    this.view = view;
    this.background = new Background(engine);
    this.hints = element("hints", HTMLElement);
  }

  /**
   * Rejects if the board has no answer to find.
   * @param {Board} board
   */
  pose(board) {
    this.leave();
    showFigure({ cost: 0, badge: "getting ready…", text: "" });
    return this.background.call("pose", JSON.stringify(board), FULL_EFFORT);
  }

  leave() {
    this.background.abandon();
    this.hints.replaceChildren();
    this.view.outlined = null;
  }

  /** @param {Point[]} marks */
  async judge(marks) {
    const isUntouched = marks.length === 0;
    this.view.outlined = null;
    /** @type {Verdict} */
    const { grade, cost, text } = JSON.parse(await this.background.call("judge", JSON.stringify(marks)));
    if (isUntouched && grade === "unfinished") {
      const invitation = "Mark the cells that you would pay for. Mark one again to clear it.";
      return showFigure({ cost, badge: "your turn", text: invitation });
    }
    showFigure({ cost, badge: GRADE_BADGES[grade], isGood: grade === "optimal" || grade === "unbeaten", text });
  }

  /** @param {Point[]} marks */
  async hint(marks) {
    /** @type {Hint} */
    const { text, cell } = JSON.parse(await this.background.call("hint", JSON.stringify(marks)));
    // A hint about a cell is out of date once there is another.
    this.hints.querySelector(".passing")?.remove();
    const item = this.hints.appendChild(document.createElement("li"));
    item.textContent = text;
    item.classList.toggle("passing", cell !== null || this.hints.children.length > 2);
    if (!cell) return;
    this.view.outlined = [...cell, ...cell];
    this.view.reveal(cell);
    this.view.redraw();
  }
}
