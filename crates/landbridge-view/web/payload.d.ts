// What the Rust side writes into a page: see src/page/.

/** Whole numbers, a byte plane at a time, deflated and in base 64. */
interface PackedIntegers {
  bytes: number;
  delta: boolean;
  data: string;
}

/** A grid of numbers as codes into a sorted table of levels. Code 0 is a cell with no number. */
interface PackedPlane {
  codes: PackedIntegers;
  lows: string;
  /** Null where every level is one exact number. */
  highs: string | null;
  tones: string;
}

type Point = [row: number, col: number];
type Bounds = [top: number, left: number, bottom: number, right: number];
type Rgba = [number, number, number, number];
type GroundTone = "water" | "land" | "barrier" | "portal";
type ToneName = GroundTone | "place" | "halo" | "ink" | "patch" | "reached" | "frontier" | "answer";

interface ColourPayload {
  palettes: { light: Rgba[]; dark: Rgba[] };
  tones: Record<ToneName, number>;
}

/** What is known of a map, beside its cells. */
interface MapFacts extends ColourPayload {
  rows: number;
  cols: number;
  /** Cells along each side of a pixel of the planes. */
  block: number;
  transform: number[] | null;
  /** Whether the kinds mean anything: a file that is only looked at has none. */
  classified: boolean;
  diagonals: boolean;
  /** How many barrier corners a diagonal step may pass. */
  barrierCorners: number;
  /** Whether the question is which land to remove, so that land has a cost. */
  shadeLand: boolean;
  /** Whether the plane of costs holds heights instead. */
  shadeHeights: boolean;
  pins: { label: string; cell: Point }[];
}

interface MapPayload extends MapFacts {
  kinds: PackedIntegers;
  values: PackedPlane;
  /** Null where the values are the costs. */
  costs: PackedPlane | null;
  overlay: { name: string; bold: boolean; numbered: boolean; removes: boolean; plane: PackedPlane } | null;
  rings: Point[];
  jumps: [Point, Point][];
}

interface Stroke {
  tone: number;
  /** How many of the story's runs it takes. */
  runs: number;
  /** Whether it stays after its own step. */
  lasting: boolean;
  bold: boolean;
  removes: boolean;
  label: string;
}

/** A search's queue after a step. */
interface WaitingPayload {
  /** From the front. */
  entries: [cell: Point, cost: string][];
  /** How many more wait behind those. */
  leftOut: number;
}

interface StepPayload {
  waiting: WaitingPayload | null;
  line: number;
  /** Tones whose earlier strokes this step rubs out. */
  wipes: number[];
  strokes: Stroke[];
  /** Whether the land is shown as pieces, the largest of which has no stroke. */
  pieces: boolean;
  arcs: [Point, Point][];
}

interface StoryPayload {
  /** Cells along each side of a run's unit. */
  grain: number;
  rows: PackedIntegers;
  starts: PackedIntegers;
  lengths: PackedIntegers;
  steps: StepPayload[];
}

/** What is drawn over the ground. Pixels are those of the planes. */
interface Drawing {
  /** The tone laid over a pixel, or 0. */
  wash(pixel: number): number;
  /** The text in a cell that is large enough to hold it. */
  label(pixel: number): string;
  /** Pixels that stay visible at any zoom, and the tone of each. */
  marks: { pixels: number[]; tones: number[] };
  /** Land pixels that are taken out of the graph. */
  removed(pixel: number): boolean;
  arcs: [Point, Point][];
  rings: Point[];
  /** Moves between neighbours, drawn as a line beneath the marks. */
  trail?: [Point, Point][];
}
