"""The playground that `scripts/playground` built, in headless Chromium."""

import json
import re

import numpy as np
import pytest
from browsing import ANSWER, PHONE, pixels
from playing import PAGE, STRAIT, centre, choose, costs, drag, play, press
from playwright.sync_api import expect


def test_it_is_small_and_opens_on_an_answer_with_named_controls(visit):
    assert PAGE.stat().st_size < 2_000_000
    page = visit(PAGE)
    costs(page, 8)
    assert pixels(page, ANSWER["light"]) > 1000
    unnamed = r"- (button|radio|checkbox|spinbutton|combobox|application)(:.*| \[.*)?$"
    assert not re.search(unnamed, page.locator("body").aria_snapshot(), re.M)


@pytest.mark.parametrize("width", [320, 390, 870, 1280])
def test_no_tool_is_cut_off(visit, width):
    page = visit(PAGE, viewport={"width": width, "height": 720})
    choose(page, "Join A, B, C")
    choose(page, "Cost")
    for tool in [page.get_by_role("radio", name="Pan"), page.get_by_role("button", name="Show the whole map")]:
        expect(tool).to_be_in_viewport(ratio=0.99)


def test_the_answer_follows_a_stroke_before_it_ends_and_undo_takes_it_whole(visit):
    page = play(visit, STRAIT)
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


def test_each_brush_changes_a_route(visit):
    page = play(visit, STRAIT, "Route A to B")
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


def test_keys_paint(visit):
    page = play(visit, STRAIT)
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


def test_a_finger_paints_and_two_zoom(visit):
    page = play(visit, STRAIT, **PHONE)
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
def test_answers_are_the_commands(visit, command, question, words):
    grid = np.random.default_rng(3).random((20, 30)) < (0.95 if words[0] == "cut" else 0.05)
    page = play(visit, json.dumps(grid.astype(int).tolist()), question)
    cost = command.ask(words[0], command.grid(grid), *words[1:])["cost"]
    assert cost > 0
    expect(page.locator("#badge")).to_have_text(re.compile("proven cheapest|best found"))
    costs(page, f"{cost:g}")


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


def test_the_engine_judges_marks(visit):
    page = play(visit, STRAIT)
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


def test_hints_come_one_at_a_time_and_lead_to_the_answer(visit):
    page = play(visit, STRAIT)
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


def test_a_grid_with_no_answer_is_not_posed(visit):
    page = play(visit, "[[1,-1,1]]", "Route A to B")
    press(page, "Solve it yourself")
    expect(page.locator("#news")).to_contain_text("no answer to find")
    expect(page.get_by_role("button", name="Solve it yourself")).to_be_visible()
