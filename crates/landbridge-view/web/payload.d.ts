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
/** How far a column and a row go to the right and down the screen, where a cell's shorter side is 1. */
type Axes = [xByCol: number, yByCol: number, xByRow: number, yByRow: number];
type Rgba = [number, number, number, number];
type GroundTone = "water" | "land" | "barrier" | "portal";
type ToneName = GroundTone | "place" | "halo" | "ink" | "patch" | "reached" | "frontier" | "answer" | "chosen";

interface ColourPayload {
  palettes: { light: Rgba[]; dark: Rgba[] };
  tones: Record<ToneName, number>;
}

interface Geography {
  axes: Axes;
  /** A cell's shorter side, in the unit. */
  side: number;
  unit: "m" | "map units" | "cells";
  hasNorth: boolean;
}

/** What is known of a map, beside its cells. */
interface MapFacts extends ColourPayload {
  rows: number;
  cols: number;
  /** Cells along each side of a pixel of the planes. */
  block: number;
  transform: number[] | null;
  geography?: Geography;
  /** By kind. */
  kindNames?: string[];
  classes?: [value: number, name: string][];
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
  geography: Geography;
  kinds: PackedIntegers;
  values: PackedPlane;
  /** Null where the values are the costs. */
  costs: PackedPlane | null;
  overlay: { name: string; bold: boolean; numbered: boolean; removes: boolean; plane: PackedPlane } | null;
  rings: Point[];
  jumps: [Point, Point][];
  /** The start and the target of each of several routes. */
  ends: [Point, Point][];
  regions: RegionsPayload | null;
  graph: GraphPayload | null;
}

/** The patches, nodes or places, numbered from 1. */
interface RegionsPayload {
  noun: string;
  /** Empty where they go by their numbers. */
  names: string[];
  /** How many of the first have a pin, and so need no label. */
  pinned: number;
  /** Where the labels stand, the most important first. `depth` is the cells from there to the region's edge. */
  anchors: [number: number, row: number, col: number, depth: number][];
  /** Null where the overlay's plane is theirs. */
  plane: PackedPlane | null;
}

interface GraphPayload {
  nodeMeasure: string;
  linkMeasure: string;
  /** `share` is how far along its scale a number lies, from 0 to 1. */
  nodes: [cell: Point, number: string, share: number, tone: number][];
  /** In the order to draw them. Each takes so many of the cells in `rows` and `cols`. */
  links: [cells: number, number: string, share: number, tone: number, inTree: boolean][];
  rows: PackedIntegers;
  cols: PackedIntegers;
}

type Field = string | number | null;

/** A table's row, and what it stands for on the map. */
interface RowPayload {
  fields: Field[];
  /** Null where it has no cells. */
  bounds: Bounds | null;
  /** One of its own cells. */
  anchor: Point;
  /** How many of the tables' runs it takes. */
  runs: number;
  /** The regions that it is, or joins. */
  regions: number[];
}

interface TablesPayload {
  tables: { title: string; keys: string[]; rows: RowPayload[] }[];
  rows: PackedIntegers;
  starts: PackedIntegers;
  lengths: PackedIntegers;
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
