"""What the tests of the pages and of the playground share."""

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
