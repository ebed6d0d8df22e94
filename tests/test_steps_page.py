"""The page that plays a lesson, in headless Chromium."""

import html
import re

import numpy as np
import pytest
from browsing import ANSWER, PHONE, pixels, strait
from playwright.sync_api import expect

SQUARE = [[0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
INK = [23, 35, 46]
PLAIN_ROUTE = ["--method", "plain", "--from", "0,0", "--to"]


@pytest.fixture
def square(make):
    return make("explain cut", SQUARE, "--method", "plain")


def at_step(page, step):
    expect(page.locator("#counter")).to_have_text(f"step {step} / 8")


def picture(page):
    pixels(page, [0, 0, 0])
    return page.locator("#map").evaluate("map => map.toDataURL()")


def test_keys_step(visit, square):
    page = visit(square)
    for key, step in [("ArrowLeft", 1), ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("End", 8)]:
        page.keyboard.press(key)
        at_step(page, step)
    page.keyboard.press("ArrowRight")
    at_step(page, 8)
    page.keyboard.press("Home")
    at_step(page, 1)


def test_space_plays_and_pauses_at_the_chosen_speed(visit, square):
    page = visit(square)
    page.clock.install(time=0)
    page.clock.pause_at(100)
    page.keyboard.press("Space")
    page.clock.run_for(2100)
    at_step(page, 3)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    at_step(page, 3)
    page.get_by_label("Speed").select_option("5")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(650)
    at_step(page, 6)
    page.clock.run_for(5000)
    at_step(page, 8)
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_buttons_slider_and_list_step(visit, square):
    page = visit(square)
    for name, step in [("Next step", 2), ("Last step", 8), ("Previous step", 7), ("Restart", 1)]:
        page.get_by_role("button", name=name).click()
        at_step(page, step)
    page.get_by_role("slider").fill("5")
    page.keyboard.press("ArrowRight")
    at_step(page, 6)
    page.locator("#all-steps a").nth(2).click()
    at_step(page, 3)


def test_the_address_keeps_the_step(visit, square):
    page = visit(square, "#step=4")
    at_step(page, 4)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("#step=5$"))
    page.reload()
    at_step(page, 5)
    page.goto(square.as_uri() + "#step=99")
    at_step(page, 8)


def test_each_step_shows_its_own_sentence_line_and_picture(visit, square, command):
    told = command.ask("explain", "cut", "grid.npy", "--method", "plain")
    page, pictures = visit(square), []
    for step in told["steps"]:
        expect(page.locator("#sentence")).to_have_text(step["text"])
        expect(page.locator("#pseudocode [aria-current]")).to_have_text(told["pseudocode"][step["line"] - 1])
        pictures.append(picture(page))
        page.keyboard.press("ArrowRight")
    assert len(set(pictures[2:])) == 6
    assert pixels(page, ANSWER["light"]) > 1000
    page.keyboard.press("Home")
    assert picture(page) == pictures[0]


def test_the_switch_shows_the_graph(visit, square):
    page = visit(square)
    grid = picture(page)
    assert pixels(page, INK) == 0
    page.get_by_role("switch", name="Graph").click()
    expect(page.get_by_role("switch")).to_be_checked()
    assert pixels(page, INK) > 500
    page.get_by_role("switch").click()
    assert picture(page) == grid


def test_the_graph_of_a_large_map_asks_for_a_closer_look(visit, make):
    page = visit(make("explain bridge", strait(100, 200)))
    page.get_by_role("switch", name="Graph").click()
    expect(page.locator("#notice")).to_contain_text("Zoom in")
    for _ in range(3):
        page.keyboard.press("+")
    expect(page.locator("#notice")).to_be_empty()
    assert pixels(page, INK) > 500


def test_the_graph_of_a_search_has_its_water(visit, make):
    page = visit(make("explain route", np.zeros((3, 3)), *PLAIN_ROUTE, "2,2"))
    before = pixels(page, INK)
    page.get_by_role("switch", name="Graph").click()
    assert pixels(page, INK) > before + 500


def test_keys_work_after_the_speed_menu(visit, square):
    page = visit(square)
    speed = page.get_by_label("Speed")
    speed.focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowRight")
    at_step(page, 2)
    expect(speed).to_have_value("0.5")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


@pytest.mark.parametrize("question", [["bridge"], ["cut"], ["route", "--from", "0,0", "--to", "3,5"]], ids=str)
@pytest.mark.parametrize("method", ["plain", "fast"])
def test_a_phone_shows_each_sentence_whole_and_the_buttons_stay_put(visit, make, question, method):
    grid = [[1, 1, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, int(question != ["cut"])]]
    page = visit(make(f"explain {question[0]}", grid, *question[1:], "--method", method), **PHONE)
    forward = page.get_by_role("button", name="Next step")
    place = forward.bounding_box()
    for _ in range(page.locator("#all-steps li").count()):
        sentence = page.locator("#sentence").bounding_box()
        assert sentence["y"] + sentence["height"] <= place["y"]
        assert forward.bounding_box() == place
        page.keyboard.press("ArrowRight")
    for part in ["#map", "#sentence", ".transport"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_idea_and_the_deque_are_the_lessons_own(visit, make, command):
    flags = [*PLAIN_ROUTE, "2,3"]
    page = visit(make("explain route", SQUARE, *flags))
    told = command.ask("explain", "route", "grid.npy", *flags)
    expect(page.locator(".idea")).to_have_text(told["idea"])
    expect(page.locator("#waiting")).to_have_text(re.compile(r"deque\s*front.*back", re.S))
    queues = [step.get("waiting") for step in told["steps"]]
    assert any(queue and len(queue) > 2 for queue in queues)
    for queue in queues:
        if queue:
            shown = [f"{entry['cell'][0]},{entry['cell'][1]} cost {entry['cost']:g}" for entry in queue]
            expect(page.locator("#waiting li")).to_have_text(shown)
        page.keyboard.press("ArrowRight")


def test_a_long_deque_keeps_both_its_ends_on_a_phone(visit, make, command):
    flags = [*PLAIN_ROUTE, "8,8"]
    page = visit(make("explain route", np.zeros((9, 9)), *flags), **PHONE)
    steps = command.ask("explain", "route", "grid.npy", *flags)["steps"]
    number, queue = next((at, step["waiting"]) for at, step in enumerate(steps, 1) if len(step.get("waiting", [])) == 9)
    page.get_by_role("slider").fill(str(number))
    front, *middle, back = page.locator("#waiting li b").all_inner_texts()
    assert [front, back] == ["{},{}".format(*entry["cell"]) for entry in (queue[0], queue[-1])]
    assert f"+{9 - 1 - len(middle)}" in middle
    expect(page.locator("#waiting li").last).to_be_in_viewport(ratio=0.99)


def test_a_lesson_works_in_a_notebooks_frame(visit, square, tmp_path):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f'<iframe width="900" height="620" srcdoc="{html.escape(square.read_text())}"></iframe>')
    frame = visit(notebook).frame_locator("iframe")
    frame.get_by_role("button", name="Next step").click()
    at_step(frame, 2)
    frame.locator("#map").press("ArrowRight")
    at_step(frame, 3)
    frame.locator("#all-steps a").nth(5).click()
    at_step(frame, 6)
