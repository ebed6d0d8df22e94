"""The playground that `scripts/playground` built, in headless Chromium."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from browsing import ANSWER, PHONE, pixels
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


@pytest.fixture
def play(visit):
    def play(grid, question=None, **options):
        page = visit(PAGE, **options)
        paste(page, grid)
        expect(page.locator("#importer")).to_be_hidden()
        if question:
            choose(page, question)
        return page

    return play


def test_it_is_small_and_opens_on_an_answer_with_named_controls(visit):
    assert PAGE.stat().st_size < 2_000_000
    page = visit(PAGE)
    costs(page, 8)
    assert pixels(page, ANSWER["light"]) > 1000
    unnamed = r"- (button|radio|checkbox|spinbutton|combobox|application)(:.*| \[.*)?$"
    assert not re.search(unnamed, page.locator("body").aria_snapshot(), re.M)


def test_the_answer_follows_a_stroke_before_it_ends_and_undo_takes_it_whole(play):
    page = play(STRAIT)
    costs(page, 3)
    page.mouse.move(*centre(page, 1, 1))
    page.mouse.down()
    assert page.locator("#cost").inner_text() == "2"
    page.mouse.move(*centre(page, 1, 3))
    assert page.locator("#cost").inner_text() == "0"
    page.mouse.up()
    page.keyboard.press("Control+z")
    costs(page, 3)
    press(page, "Redo")
    costs(page, 0)
    drag(page, (1, 2), button="right")
    costs(page, 1)
    drag(page, (1, 1))
    costs(page, 2)


def test_each_brush_changes_a_route(play):
    page = play(STRAIT, "Route A to B")
    choose(page, "Cost")
    page.get_by_label("Cost to paint").fill("2.5")
    drag(page, (0, 2), (2, 2))
    costs(page, 4.5)
    choose(page, "Barrier")
    drag(page, (0, 2), (2, 2))
    expect(page.locator("#badge")).to_have_text("no answer")
    choose(page, "Portal")
    drag(page, (0, 1))
    drag(page, (2, 3))
    costs(page, 0)
    drag(page, (2, 4), (0, 3))
    costs(page, 1)
    choose(page, "End A")
    drag(page, (2, 1))
    costs(page, 2)
    page.get_by_label("Jumps at most").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("#badge")).to_have_text("no answer")


def test_keys_paint(play):
    page = play(STRAIT)
    page.locator("#map").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.down("Space")
    page.keyboard.press("ArrowRight")
    page.keyboard.up("Space")
    costs(page, 1)
    page.keyboard.press("x")
    page.keyboard.press("Enter")
    expect(page.locator("#readout")).to_have_text("row 0, column 2 · value -1 · barrier")
    page.keyboard.press("Delete")
    costs(page, 2)


def test_a_finger_paints_and_two_zoom(play):
    page = play(STRAIT, **PHONE)
    touches = page.context.new_cdp_session(page)

    def touch(kind, *places):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    page.evaluate("scrollTo(0, 0)")
    cells = [centre(page, 1, col) for col in range(5)]
    touch("touchStart", cells[1])
    touch("touchMove", cells[2])
    touch("touchEnd")
    costs(page, 1)
    touch("touchStart", cells[3])
    touch("touchStart", cells[3], cells[1])
    touch("touchMove", cells[4], cells[0])
    touch("touchEnd")
    expect(page.locator("#scale")).to_have_text("120 px a cell")
    costs(page, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("#cost")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Join islands", ["bridge"]),
        ("Join A, B, C", ["bridge", "--at", "0,0", "--at", "19,29", "--at", "19,0"]),
        ("Route A to B", ["route", "--from", "0,0", "--to", "19,29"]),
        ("Cut the island", ["cut"]),
        ("Cut A from B", ["cut", "--between", "0,0", "19,29"]),
    ],
)
def test_answers_are_the_commands(play, command, question, words):
    grid = np.random.default_rng(3).random((20, 30)) < (0.95 if words[0] == "cut" else 0.05)
    page = play(json.dumps(grid.astype(int).tolist()), question)
    cost = command.ask(words[0], command.grid(grid), *words[1:])["cost"]
    assert cost > 0
    expect(page.locator("#badge")).to_have_text(re.compile("proven cheapest|best found"))
    costs(page, f"{cost:g}")


def test_a_statement_pasted_on_the_page_gives_its_question(visit):
    page = visit(PAGE, permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('Input: grid = [[1,0,2],[2,0,0]], start = [0,0], target = [1,2]')")
    page.keyboard.press("Control+v")
    expect(page.get_by_role("radio", name="Route A to B")).to_be_checked()
    costs(page, 1)
    expect(page.locator("#news")).to_contain_text("portals")


def test_files_open(visit, command):
    page = visit(PAGE)
    press(page, "Paste or open")
    page.get_by_label("A file with the grid").set_input_files(ROOT / "examples/maze.txt")
    costs(page, 11)
    command.run("route", "examples/maze.txt", "-o", "route.tif")
    for name in [command.grid(np.eye(4, 7)), "route.tif", "examples/coast.tif"]:
        press(page, "Paste or open")
        page.get_by_label("A file with the grid").set_input_files(command.folder / name)
        expect(page.locator("#importer")).to_be_hidden()
        expect(page.locator("#cols")).to_have_value(str(command.ask("info", name)["cols"]))


def test_a_projected_geotiff_opens_with_a_rule_for_its_land(visit, command):
    page = visit(PAGE)
    choose(page, "Route A to B")
    press(page, "Paste or open")
    page.get_by_label("A file with the grid").set_input_files(ROOT / "examples/valley.tif")
    expect(page.get_by_role("alert")).to_contain_text("“land”")
    page.get_by_text("How to read it").click()
    page.get_by_role("textbox", name="land").fill("1")
    press(page, "Load")
    info = command.ask("info", "examples/valley.tif")
    far = f"{info['rows'] - 1},{info['cols'] - 1}"
    costs(page, f"{command.ask('route', 'examples/valley.tif', '--land', 1, '--from', '0,0', '--to', far)['cost']:g}")


def test_a_refusal_names_the_field_that_mends_it_and_stays_text(visit):
    page = visit(PAGE)
    paste(page, "1,0\n<img src=x>,1\n0,1")
    expect(page.get_by_role("alert")).to_contain_text("<img src=x>")
    page.get_by_label("The grid as text").fill("41,11,11,41")
    press(page, "Load")
    expect(page.get_by_role("alert")).to_contain_text("“land”")
    costs(page, 8)
    page.get_by_text("How to read it").click()
    page.get_by_role("textbox", name="land").fill("41")
    press(page, "Load")
    costs(page, 2)


def test_every_example_and_random_grid_has_something_to_solve(visit):
    page = visit(PAGE)
    for index in range(1, page.locator("#examples option").count()):
        page.get_by_label("Examples").select_option(index=index)
        expect(page.locator("#badge")).to_have_text("proven cheapest")
        assert float(page.locator("#cost").inner_text()) > 0
    choose(page, "Cut the island")
    press(page, "Clear")
    costs(page, 0)
    press(page, "Random")
    expect(page.locator("#cost")).to_have_text(re.compile("^[12]$"))


def test_sizes_crop_and_a_size_past_the_limit_is_refused(play):
    page = play("[[1,0,1,0,0,1]]")
    for typed, news in [("3", ""), ("601", "600")]:
        page.get_by_role("spinbutton", name="Columns").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#news")).to_contain_text(news)
        expect(page.get_by_role("spinbutton", name="Columns")).to_have_value("3")
        costs(page, 1)


def test_the_address_holds_the_grid_and_a_damaged_one_is_told(play, visit):
    page = play(STRAIT, "Route A to B")
    drag(page, (1, 1))
    press(page, "Copy link")
    code = page.evaluate("location.hash").removeprefix("#grid=")
    shared = visit(PAGE, f"#grid={code}")
    expect(shared.locator("#summary")).to_have_text(page.locator("#summary").inner_text(), use_inner_text=True)
    posed = visit(PAGE, f"#solve={code}")
    expect(posed.locator("#badge")).to_have_text("your turn")
    assert pixels(posed, ANSWER["light"]) == 0
    expect(visit(PAGE, f"#grid={code[:-9]}").locator("#news")).to_contain_text("damaged")


@pytest.mark.parametrize(
    ("example", "method"),
    [("Three harbours", "Fast"), ("One jump only", "Plain"), ("A solid island", "Fast"), ("A firebreak", "Plain")],
)
def test_a_lesson_steps_to_the_answer(visit, example, method):
    page = visit(PAGE)
    page.get_by_label("Examples").select_option(example)
    press(page, "Dark theme")
    press(page, f"{method} method")
    lesson = page.frame_locator("iframe")
    expect(lesson.locator("#sentence")).not_to_be_empty()
    expect(page.locator("iframe")).to_be_focused()
    page.keyboard.press("End")
    expect(lesson.locator("#counter")).to_have_text(re.compile(r"step (\d+) / \1"))
    assert pixels(page.frames[1], ANSWER["dark"]) > 500
    page.keyboard.press("Escape")
    expect(page.locator("iframe")).to_have_count(0)


def test_the_engine_judges_marks(play):
    page = play(STRAIT)
    press(page, "Solve it yourself")
    badge = page.locator("#badge")
    expect(badge).to_have_text("your turn")
    assert pixels(page, ANSWER["light"]) == 0
    for cells, verdict, cost in [
        ([(1, 0), (1, 2)], "not yet", 2),
        ([(0, 2), (0, 4)], "it works", 4),
        ([(1, 3)], "it works", 5),
        ([(0, 2), (0, 3)], "solved!", 3),
    ]:
        drag(page, *cells)
        costs(page, cost)
        expect(badge).to_have_text(verdict)
    press(page, "Undo")
    expect(page.locator("#summary")).to_contain_text("a cheaper answer exists")
    press(page, "Show answer")
    expect(badge).to_have_text("proven cheapest")


def test_hints_come_one_at_a_time_and_lead_to_the_answer(play):
    page = play(STRAIT)
    press(page, "Solve it yourself")
    hints = page.locator("#hints li")
    for count, words in enumerate(["narrowest", "costs 3"], 1):
        press(page, "Hint")
        expect(hints).to_have_count(count)
        expect(hints.last).to_contain_text(words)
    for left in ["2 cells", "1 cell", "0 cells"]:
        press(page, "Hint")
        expect(hints.last).to_contain_text(left)
        drag(page, tuple(map(int, re.search(r"\((\d),(\d)\)", hints.last.inner_text()).groups())))
    expect(page.locator("#badge")).to_have_text("solved!")


def test_a_grid_with_no_answer_is_not_posed(play):
    page = play("[[1,-1,1]]", "Route A to B")
    press(page, "Solve it yourself")
    expect(page.locator("#news")).to_contain_text("no answer to find")
    expect(page.get_by_role("button", name="Solve it yourself")).to_be_visible()
