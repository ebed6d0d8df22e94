// The engine's answer to the board, on the map and in words.
/* exported LiveAnswer, showFigure */

/**
 * Fills the card beside the map.
 * @param {object} figure
 * @param {number | null} figure.cost
 * @param {string} figure.badge
 * @param {boolean} [figure.isGood]
 * @param {string} figure.text
 */
function showFigure({ cost, badge, isGood = false, text }) {
  setText("cost", cost === null ? "–" : cost.toLocaleString("en", { maximumSignificantDigits: 12 }));
  setText("badge", badge);
  element("badge", HTMLElement).classList.toggle("good", isGood);
  setText("summary", text);
}

class LiveAnswer {
  /**
   * @param {Engine} engine
   * @param {BoardView} view
   */
  constructor(engine, view) {
    this.engine = engine;
    this.view = view;
    this.background = new Background(engine);
    /** The board that is answered, as JSON. */
    this.asked = "";
    this.canImprove = false;
  }

  /**
   * Shows the quickest answer, which for all but a join of many islands is the best.
   * @param {Board} board
   */
  follow(board) {
    const asked = JSON.stringify(board);
    if (asked === this.asked) return;
    this.forget();
    this.asked = asked;
    try {
      const outcome = this.engine.solveQuickly(asked);
      this.canImprove = !outcome.optimal;
      this.show(board, outcome, "looking for cheaper…");
    } catch (error) {
      this.view.showBoard(board, {});
      showFigure({ cost: null, badge: "no answer", text: messageOf(error) });
    }
  }

  /**
   * Searches as hard as the command does, until the board changes.
   * @param {Board} board
   */
  async improve(board) {
    if (!this.canImprove) return;
    this.canImprove = false;
    try {
      this.show(board, JSON.parse(await this.background.call("solve", this.asked, FULL_EFFORT)), "best found");
    } catch (error) {
      setText("badge", messageOf(error));
    }
  }

  forget() {
    this.background.abandon();
    this.asked = "";
    this.canImprove = false;
  }

  /**
   * @param {Board} board
   * @param {Outcome} outcome
   * @param {string} unproven What to call an answer that may not be the cheapest.
   */
  show(board, outcome, unproven) {
    const { cost, optimal, groups, summary, notes } = outcome;
    const proven = groups > 1 ? "not all can be joined" : "proven cheapest";
    const badge = cost === null ? "no answer" : optimal ? proven : unproven;
    this.view.showBoard(board, outcome);
    showFigure({ cost, badge, isGood: cost !== null && optimal && groups <= 1, text: [summary, ...notes].join("\n") });
  }
}
