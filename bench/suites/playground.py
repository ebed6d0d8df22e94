"""How long the playground takes to answer and draw as the brush moves, against one frame."""

import shutil
import statistics
import subprocess

from playwright.sync_api import Page, sync_playwright

from bench import report
from bench.settings import ROOT, Settings

SIDE = 100
MOVES = 60
FRAME = 1 / 60
QUESTIONS = {
    "join": "Join islands",
    "places": "Join A, B, C",
    "route": "Route A to B",
    "split": "Cut the island",
    "separate": "Cut A from B",
}

# Each move's time is that of its handlers, which solve, and of the frame that then draws.
STOPWATCH = """() => {
  window.spent = [];
  let began;
  addEventListener("pointermove", () => (began = performance.now()), true);
  addEventListener("pointermove", (event) => event.buttons && spent.push(performance.now() - began));
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request(() => {
    const start = performance.now();
    draw();
    if (spent.length) spent[spent.length - 1] += performance.now() - start;
  });
}"""


def run(_settings: Settings) -> None:
    """Prints the table."""
    chromium = shutil.which("chromium")
    if not chromium:
        print("\nChromium is not on the PATH, so the playground is not timed.")
        return
    subprocess.run([ROOT / "scripts/playground"], check=True, stdout=subprocess.DEVNULL)
    report.table(f"A move of the brush, {SIDE}²", "question", "median", "worst", "moves within a frame")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]).new_page()
        page.goto((ROOT / "target/playground/index.html").as_uri())
        page.wait_for_selector("body[data-ready]")
        page.evaluate(STOPWATCH)
        for field in ("#rows", "#cols"):
            page.fill(field, str(SIDE))
            page.keyboard.press("Enter")
        for goal, name in QUESTIONS.items():
            seconds = stroke(page, goal)
            within = f"{sum(move <= FRAME for move in seconds)} of {len(seconds)}"
            report.row(name, report.duration(statistics.median(seconds)), report.duration(max(seconds)), within)


def stroke(page: Page, goal: str) -> list[float]:
    """The seconds of each move, as a barrier is drawn across a random grid."""
    page.check(f"[name=goal][value={goal}]")
    page.click("#random")
    page.check("[name=brush][value=barrier]")
    box = page.locator("#map").bounding_box()
    assert box
    left, middle = box["x"] + box["width"] / 2 - 3 * MOVES, box["y"] + box["height"] / 2
    page.mouse.move(left, middle)
    page.mouse.down()
    page.evaluate("spent = []")
    for move in range(1, MOVES + 1):
        page.mouse.move(left + 6 * move, middle)
        page.wait_for_timeout(30)
    milliseconds = page.evaluate("spent")
    page.mouse.up()
    return [spent / 1000 for spent in milliseconds]
