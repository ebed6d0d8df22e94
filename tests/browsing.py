"""What the tests of the pages and of the playground share."""

import numpy as np

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
ANSWER = {"light": [224, 60, 0], "dark": [255, 122, 61]}

COUNT_PIXELS = """async ([red, green, blue]) => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const map = document.getElementById("map");
  const { data } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    count += data[i] === red && data[i + 1] === green && data[i + 2] === blue && data[i + 3] === 255;
  }
  return count;
}"""

WRITTEN = """async () => {
  const texts = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    texts.push(text);
    fillText.call(this, text, ...rest);
  };
  // A change of theme draws the map again.
  for (const _ of "ab") document.getElementById("theme").click();
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  CanvasRenderingContext2D.prototype.fillText = fillText;
  return texts;
}"""


def written(page):
    """The texts on the map."""
    return set(page.evaluate(WRITTEN))


def middle(page):
    box = page.locator("#map").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pixels(page, colour):
    return page.evaluate(COUNT_PIXELS, colour)


def strait(rows, cols):
    """Two shores that come within one cell of each other at a quarter of the way down, in the middle column."""
    grid = np.ones((rows, cols), np.uint8)
    grid[:, cols // 2 - 2 : cols // 2 + 3] = 0
    grid[rows // 4] = np.arange(cols) != cols // 2
    return grid


def scale(page):
    """Screen pixels along a cell's side."""
    number, unit = page.locator("#scale").inner_text().split(maxsplit=1)
    return float(number) if unit == "px a cell" else 1 / float(number)
