// Replays the recorded strokes up to a step. It knows nothing of the solvers.
/* exported loadReplay */

/**
 * @param {StoryPayload} story
 * @param {AnsweredGround} ground
 * @returns {Promise<(step: number) => Drawing>} What a step, from 0, draws.
 */
async function loadReplay(story, ground) {
  const [rows, starts, lengths] = await Promise.all([story.rows, story.starts, story.lengths].map(unpackIntegers));
  const { width, height, map } = ground;
  let taken = 0;
  const strokes = story.steps.flatMap(({ strokes }, step) =>
    strokes.map((stroke) => ({ ...stroke, step, first: taken, last: (taken += stroke.runs) })),
  );
  const answer = answerDrawing(ground);
  /** The stroke that last painted each pixel, from 1. */
  const painter = new Uint16Array(width * height);
  const unit = story.grain / map.block;

  /**
   * @param {{first: number, last: number}} stroke
   * @param {(from: number, to: number) => void} visit
   */
  function eachSpan({ first, last }, visit) {
    for (let run = first; run < last; run++) {
      const left = Math.floor(starts[run] * unit);
      const right = Math.min(width, Math.ceil((starts[run] + lengths[run]) * unit));
      const bottom = Math.min(height, Math.ceil((rows[run] + 1) * unit));
      for (let row = Math.floor(rows[run] * unit); row < bottom; row++) visit(row * width + left, row * width + right);
    }
  }

  return (now) => {
    const { pieces, arcs, waiting } = story.steps[now];
    const ended = now === story.steps.length - 1;
    /** @type {Map<number, number>} */
    const wiped = new Map();
    story.steps.slice(0, now + 1).forEach(({ wipes }, step) => wipes.forEach((tone) => wiped.set(tone, step)));

    /** @type {Drawing["marks"]} */
    const marks = { pixels: [], tones: [] };
    const removed = new Set();
    const tones = new Uint8Array(strokes.length + 1);
    painter.fill(0);
    strokes.forEach((stroke, index) => {
      const stays = stroke.lasting && stroke.step < now && stroke.step >= (wiped.get(stroke.tone) ?? 0);
      if (!(stroke.step === now || (stays && !(pieces && !stroke.bold)))) return;
      const newest = stroke.tone === map.tones.reached && stroke.step === now;
      // Where a queue is shown, it is the frontier, and the cell just taken from it is marked.
      const isTaken = newest && waiting !== null;
      tones[index + 1] = newest && !isTaken ? map.tones.frontier : stroke.tone;
      if (!stroke.bold) eachSpan(stroke, (from, to) => painter.fill(index + 1, from, to));
      if (ended || !(stroke.bold || isTaken)) return;
      eachSpan(stroke, (from, to) => {
        for (let pixel = from; pixel < to; pixel++) {
          marks.pixels.push(pixel);
          marks.tones.push(isTaken ? map.tones.ink : stroke.tone);
          if (stroke.removes) removed.add(pixel);
        }
      });
    });

    /** @type {Pick<Drawing, "wash" | "label">} */
    const painted = {
      wash: (pixel) => tones[painter[pixel]] || (pieces && ground.kind(pixel) === KIND.land ? map.tones.patch : 0),
      label: (pixel) => (painter[pixel] ? strokes[painter[pixel] - 1].label : ""),
    };
    if (ended) return { ...answer, ...painted };
    // A few cells would be lost on a large map without a ring.
    const few = strokes.filter(({ step, bold, lasting, runs }) => step === now && bold && !lasting && runs && runs <= 8);
    /** @type {Point[]} */
    const rings = few.map(({ first }) => [rows[first] * story.grain, starts[first] * story.grain]);
    return { ...painted, marks, arcs, rings, removed: (pixel) => removed.has(pixel) };
  };
}
