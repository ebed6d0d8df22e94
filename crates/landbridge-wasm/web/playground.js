// The playground's state: the board, the user's marks on it, and every way in which they change.
/* exported Playground */

class Playground {
  /**
   * @param {Engine} engine
   * @param {Board} board
   * @param {(playground: Playground) => void} showControls
   */
  constructor(engine, board, showControls) {
    this.engine = engine;
    this.board = board;
    /** @type {Point[] | null} The cells that the user has marked, or null while the engine gives the answer. */
    this.marks = null;
    this.isStroking = false;
    this.showControls = showControls;
    this.boardHistory = new UndoStack();
    this.marksHistory = new UndoStack();
    this.view = new BoardView(board, engine.colours);
    this.answer = new LiveAnswer(engine, this.view);
    this.challenge = new Challenge(engine, this.view);
    this.address = new Address(this);
  }

  get history() {
    return this.marks ? this.marksHistory : this.boardHistory;
  }

  /** What strokes change at present, as text. */
  snapshot() {
    return JSON.stringify(this.marks ?? this.board);
  }

  /** @param {string} snapshot */
  restore(snapshot) {
    if (this.marks) this.marks = JSON.parse(snapshot);
    else this.board = JSON.parse(snapshot);
    this.settle();
  }

  /** Shows a change that is still under way. */
  preview() {
    element("result", HTMLElement).ariaBusy = "true";
    if (this.marks) this.view.showBoard(this.board, { cells: this.marks });
    else this.answer.follow(this.board);
  }

  /** @param {string} before The snapshot from before the change. */
  commit(before) {
    if (before !== this.snapshot()) this.history.remember(before);
    this.settle();
  }

  settle() {
    this.refresh();
    this.tell("");
    this.address.writeSoon();
  }

  refresh() {
    this.preview();
    element("result", HTMLElement).ariaBusy = "false";
    if (this.marks) this.challenge.judge(this.marks).catch((error) => this.tell(messageOf(error)));
    else this.answer.improve(this.board);
    this.showControls(this);
  }

  /** @param {Partial<Board>} parts */
  replace(parts) {
    if (this.isStroking) return;
    this.marks = null;
    this.challenge.leave();
    const before = this.snapshot();
    this.board = { ...this.board, ...parts };
    this.commit(before);
  }

  /** @param {Partial<Board>} grid */
  load(grid) {
    this.replace(grid);
    this.view.scrollIntoView();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    if (!this.isStroking) this.restore(this.history.travel(way, this.snapshot()));
  }

  startChallenge() {
    this.answer.forget();
    this.marks = [];
    this.marksHistory = new UndoStack();
    this.challenge.pose(this.board).catch((error) => {
      this.endChallenge();
      this.tell(messageOf(error));
    });
    this.settle();
    this.view.scrollIntoView();
  }

  endChallenge() {
    this.replace({});
  }

  clearMarks() {
    const before = this.snapshot();
    this.marks &&= [];
    this.commit(before);
  }

  hint() {
    if (this.marks) this.challenge.hint(this.marks).catch((error) => this.tell(messageOf(error)));
  }

  /** @param {string} news It stays until the next change. */
  tell(news) {
    setText("news", news);
  }
}
