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
