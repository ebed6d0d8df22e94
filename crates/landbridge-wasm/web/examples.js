// The examples. The page opens on the first.
/* exported EXAMPLES, exampleBoard */

/** What a character stands for, as a value and a cost. A digit is a portal, and A, B and C are ends on land. */
const EXAMPLE_CELLS = new Map([
  ["#", [VALUE.land, 1]],
  ["^", [VALUE.land, 5]],
  [".", [VALUE.water, 1]],
  ["~", [VALUE.water, 3]],
  ["X", [VALUE.barrier, 1]],
]);

/** @type {{name: string, goal: Goal, maxJumps?: number, picture: string}[]} */
const EXAMPLES = [
  {
    name: "Three islands",
    goal: "join",
    picture: `
      ..............
      .###.......##.
      .#A##.....#B#.
      ..###.....###.
      ..##.......#..
      ..............
      ..............
      ......##......
      .....##C#.....
      ....######....
      ..............`,
  },
  {
    name: "Two floes",
    goal: "join",
    picture: `
      A##......
      ##.......
      #.....#..
      C....###.
      ......##B`,
  },
  {
    name: "An archipelago",
    goal: "join",
    picture: `
      A#.......##.......
      ###.....###....##.
      .#.......#....###.
      ......X........#..
      ......X...........
      ..##..X...~~~~....
      .###..X..~~##~~...
      ..#......~~##~~...
      ..........~~~~..#.
      .....##........###
      C#..####.......##B`,
  },
  {
    name: "Three harbours",
    goal: "places",
    picture: `
      A#.....X.....
      ##.....X...#B
      ....#..X...##
      ...###.......
      ....#....~~..
      ........~~~~.
      XXXX.....~~..
      .......#.....
      ..#C#........`,
  },
  {
    name: "Portals",
    goal: "route",
    picture: `
      A#...X...3..
      ##...X..##..
      ...2.X......
      .....X.2....
      XXX..XXXXXXX
      ..........3.
      .##.....X...
      .C#.....X.#B`,
  },
  {
    name: "One jump only",
    goal: "route",
    maxJumps: 1,
    picture: `
      A2...X......
      #....X..2#3.
      ............
      ...X....XXX.
      ...X........
      C..X......3B`,
  },
  {
    name: "Deep water",
    goal: "route",
    picture: `
      ......##.....
      ...~~~~~~~...
      #.~~~~~~~~~.#
      A#~~~~#~~~~#B
      #.~~~~~~~~~.#
      ..~~~~~~~~~..
      ...~~~~~~~...
      C............`,
  },
  {
    name: "A maze",
    goal: "route",
    picture: `
      A..X.....X...
      XX.X.XXX.X.X.
      ...X...X...X.
      .XXXXX.XXXXX.
      .....X...X...
      .XXX.XXX.X.XX
      ...X.....X...
      XX.XXXXX.XXX.
      C......X....B`,
  },
  {
    name: "An island with one weak cell",
    goal: "split",
    picture: `
      .............
      .A####..####.
      .#...#..#..#.
      .#.######..#.
      .###.##.#..#.
      ..##.##.####.
      ..C####..#B..
      .............`,
  },
  {
    name: "A solid island",
    goal: "split",
    picture: `
      .......
      .A####.
      .#####.
      .C###B.
      .......`,
  },
  {
    name: "A firebreak",
    goal: "separate",
    picture: `
      ..###....###..
      .^^^##^^##^^^.
      #^^^##^^##^^^#
      #^A^#....#^B^#
      #^^^######^^^#
      .^^^##..##^^^.
      .####....####.
      ..##########..
      ...C##..###...`,
  },
];

/**
 * @param {(typeof EXAMPLES)[number]} example
 * @returns {Board}
 */
function exampleBoard({ goal, maxJumps, picture }) {
  const lines = picture.trim().split(/\s+/);
  const [rows, cols, characters] = [lines.length, lines[0].length, [...lines.join("")]];
  const cells = characters.map((character) => EXAMPLE_CELLS.get(character) ?? [Number(character) || VALUE.land, 1]);
  return {
    goal,
    diagonals: false,
    maxJumps: maxJumps ?? null,
    rows,
    cols,
    ends: END_NAMES.map((name) => characters.indexOf(name)).map((at) => [Math.floor(at / cols), at % cols]),
    values: cells.map(([value]) => value),
    costs: cells.map(([, cost]) => cost),
  };
}
