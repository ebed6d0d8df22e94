// What the WebAssembly module takes and gives, as JSON: see src/lib.rs.

type Goal = "join" | "places" | "route" | "split" | "separate";

interface Board {
  goal: Goal;
  diagonals: boolean;
  maxJumps: number | null;
  rows: number;
  cols: number;
  /** A, B and C. */
  ends: Point[];
  /** Row by row. */
  values: number[];
  costs: number[];
}

interface Constants {
  colours: ColourPayload;
  maxSide: number;
  maxFileBytes: number;
}

interface Outcome {
  cost: number | null;
  optimal: boolean;
  groups: number;
  cells: Point[];
  moves: [Point, Point][];
  jumps: [Point, Point][];
  summary: string;
  notes: string[];
}

interface Reading extends Pick<Board, "rows" | "cols" | "values" | "costs"> {
  start: Point | null;
  target: Point | null;
  notes: string[];
}

interface Verdict {
  grade: "unfinished" | "works" | "unbeaten" | "optimal";
  cost: number;
  text: string;
}

interface Hint {
  text: string;
  cell: Point | null;
}

interface Puzzle {
  judge(marks: string): string;
  hint(marks: string): string;
}

/** What wasm-bindgen writes for a module. Calling it loads the module. */
type Glue = (source: { module_or_path: Uint8Array }) => Promise<unknown>;

declare const unpacker: Glue & { unpack(text: string): Uint8Array };

declare const landbridge: Glue & {
  constants(): string;
  solve(board: string, effort: number): string;
  lesson(board: string, plain: boolean, effort: number): string;
  read(name: string, bytes: Uint8Array, options: string): string;
  randomise(board: string, seed: number): string;
  encode(board: string): string;
  decode(code: string): string;
  Puzzle: new (board: string, effort: number) => Puzzle;
};
