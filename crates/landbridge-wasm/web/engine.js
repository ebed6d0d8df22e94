// The engine: quick calls on the page's own thread, and those that may take seconds in a worker.
/* exported FULL_EFFORT, loadEngine, Background, messageOf */

/** The command's default. */
const FULL_EFFORT = 10;

async function loadEngine() {
  /** @param {string} id */
  const textOf = (id) => element(id, HTMLScriptElement).text;
  await unpacker({ module_or_path: fromBase64(textOf("unpacker-module")) });
  const module = unpacker.unpack(textOf("engine-module"));
  await landbridge({ module_or_path: module });
  return {
    module,
    .../** @type {Constants} */ (JSON.parse(landbridge.constants())),
    /** @type {(board: string) => Outcome} */
    solveQuickly: (board) => JSON.parse(landbridge.solve(board, 0)),
    /** @type {(name: string, bytes: Uint8Array, options: object) => Reading} */
    read: (name, bytes, options) => JSON.parse(landbridge.read(name, bytes, JSON.stringify(options))),
    /** @type {(board: Board) => Board} */
    randomise: (board) => JSON.parse(landbridge.randomise(JSON.stringify(board), Math.random() * 2 ** 32)),
    /** @type {(board: Board) => string} */
    encode: (board) => landbridge.encode(JSON.stringify(board)),
    /** @type {(code: string) => Board} */
    decode: (code) => JSON.parse(landbridge.decode(code)),
  };
}

/** @typedef {Awaited<ReturnType<typeof loadEngine>>} Engine */

/** @param {unknown} error */
function messageOf(error) {
  if (error instanceof WebAssembly.RuntimeError) return `The engine failed (${error.message}). Reload the page.`;
  return error instanceof Error ? error.message : String(error);
}

/** A worker runs this, from its source text. The first message is the module, and each later one is a call. */
function serve() {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  /** @type {Puzzle} */
  let puzzle;
  /** @type {Record<string, (...args: any[]) => string | void>} */
  const calls = {
    solve: (board, effort) => landbridge.solve(board, effort),
    lesson: (board, plain, effort) => landbridge.lesson(board, plain, effort),
    pose: (board, effort) => void (puzzle = new landbridge.Puzzle(board, effort)),
    judge: (marks) => puzzle.judge(marks),
    hint: (marks) => puzzle.hint(marks),
  };
  onmessage = async ({ data }) => {
    if (!loading) return void (loading = landbridge({ module_or_path: data }));
    try {
      await loading;
      postMessage({ result: calls[data.name](...data.args) });
    } catch (error) {
      postMessage({ error: messageOf(error) });
    }
  };
}

/** A worker that starts when it is first called, and answers calls in order. */
class Background {
  /** @param {Engine} engine */
  constructor(engine) {
    this.module = engine.module;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {{resolve: (result: string) => void, reject: (error: unknown) => void}[]} */
    this.waiting = [];
  }

  /**
   * @param {"solve" | "lesson" | "pose" | "judge" | "hint"} name
   * @param {unknown[]} args
   * @returns {Promise<string>}
   */
  call(name, ...args) {
    this.worker ??= this.spawn();
    this.worker.postMessage({ name, args });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Stops the calls that are under way. Their promises never settle. */
  abandon() {
    if (this.waiting.length === 0) return;
    this.worker?.terminate();
    this.worker = null;
    this.waiting = [];
  }

  spawn() {
    const script = `${element("glue", HTMLScriptElement).text}\n${messageOf}\n(${serve})();`;
    const worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`);
    worker.onmessage = ({ data }) => {
      if (worker !== this.worker) return;
      const caller = this.waiting.shift();
      if ("error" in data) caller?.reject(data.error);
      else caller?.resolve(data.result);
    };
    worker.onerror = () => {
      for (const { reject } of this.waiting) reject(new Error("This browser could not run the engine in a worker."));
      this.abandon();
    };
    worker.postMessage(this.module);
    return worker;
  }
}
