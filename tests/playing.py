"""Ways to use the playground that `scripts/playground` built."""

from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "target/playground/index.html"
STRAIT = "[[1,0,0,0,1],[1,0,0,0,1],[1,0,0,0,1]]"
# The room that the map leaves around a whole grid, and the largest cell that it then draws.
MARGIN, LARGEST_CELL = 44, 108


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def paste(page, text):
    press(page, "Paste or open")
    page.get_by_label("The grid as text").fill(text)
    press(page, "Load")


def costs(page, cost):
    expect(page.locator("#cost")).to_have_text(str(cost))


def centre(page, row, col):
    """Where a cell is on the screen, while the whole grid shows."""
    page.locator("#map").scroll_into_view_if_needed()
    box = page.locator("#map").bounding_box()
    rows, cols = (int(page.locator(side).input_value()) for side in ("#rows", "#cols"))
    side = min(LARGEST_CELL, (box["width"] - MARGIN) / cols, (box["height"] - MARGIN) / rows)
    return (
        box["x"] + box["width"] / 2 + (col + 0.5 - cols / 2) * side,
        box["y"] + box["height"] / 2 + (row + 0.5 - rows / 2) * side,
    )


def drag(page, first, *rest, button="left"):
    page.mouse.move(*centre(page, *first))
    page.mouse.down(button=button)
    for cell in rest:
        page.mouse.move(*centre(page, *cell))
    page.mouse.up(button=button)


def play(visit, grid, question=None, **options):
    """Opens the playground on a pasted grid."""
    page = visit(PAGE, **options)
    paste(page, grid)
    expect(page.locator("#importer")).to_be_hidden()
    if question:
        choose(page, question)
    return page
