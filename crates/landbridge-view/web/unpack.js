// Undoes the packing of src/page/pack.rs.
/* exported unpackIntegers, unpackPlane */

/** @param {string} base64 */
function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} base64 */
async function inflate(base64) {
  const stream = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

/** @param {PackedIntegers} packed */
async function unpackIntegers({ bytes, delta, data }) {
  const planes = new Uint8Array(await inflate(data));
  const count = planes.length / bytes;
  const numbers = new (bytes === 1 ? Uint8Array : bytes === 2 ? Uint16Array : Uint32Array)(count);
  for (let byte = 0; byte < bytes; byte++) {
    for (let i = 0; i < count; i++) numbers[i] |= planes[byte * count + i] << (8 * byte);
  }
  if (delta) for (let i = 1; i < count; i++) numbers[i] += numbers[i - 1];
  return numbers;
}

/** @param {number} number */
function shortest(number) {
  // A float32 has long digits as a double that its file never meant.
  if (Number.isInteger(number) || Math.fround(number) !== number) return String(number);
  for (let digits = 1; ; digits++) {
    const short = Number(number.toPrecision(digits));
    if (Math.fround(short) === number) return String(short);
  }
}

/** @param {PackedPlane} packed */
async function unpackPlane(packed) {
  const codes = await unpackIntegers(packed.codes);
  const lows = new Float64Array(await inflate(packed.lows));
  const highs = packed.highs === null ? lows : new Float64Array(await inflate(packed.highs));
  const tones = new Uint8Array(await inflate(packed.tones));
  /** @param {number} number */
  const rounded = (number) => Number(number.toPrecision(6));
  return {
    codes,
    /**
     * A pixel's number, or NaN if it has none or only a range is known.
     * @param {number} pixel
     */
    exact: (pixel) => (lows[codes[pixel]] === highs[codes[pixel]] ? lows[codes[pixel]] : NaN),
    /** @param {number} pixel */
    tone: (pixel) => tones[codes[pixel]],
    /**
     * A pixel's number to a few digits, or the range that holds it; empty if it has none.
     * @param {number} pixel
     */
    text(pixel) {
      const code = codes[pixel];
      if (code === 0) return "";
      if (lows[code] !== highs[code]) return `${rounded(lows[code])} to ${rounded(highs[code])}`;
      const whole = shortest(lows[code]);
      return Number.isInteger(lows[code]) || whole.length <= 9 ? whole : `≈${rounded(lows[code])}`;
    },
    /**
     * The same in a few characters.
     * @param {number} pixel
     */
    brief(pixel) {
      const [low, high] = [lows[codes[pixel]], highs[codes[pixel]]];
      if (codes[pixel] === 0) return "";
      if (low === high && Number.isInteger(low)) return String(low);
      const short = String(Number(((low + high) / 2).toPrecision(3)));
      return low === high && short === shortest(low) ? short : `≈${short}`;
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof unpackPlane>>} Plane */
