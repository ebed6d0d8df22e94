"""The pages, in headless Chromium. Every test also fails on a console error or a request."""

import html
import io
import re
import sys

import numpy as np
import pytest
from browsing import ANSWER, PHONE, pixels
from playwright.sync_api import expect

SQUARE = [[0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
INK = [23, 35, 46]
PLAIN_ROUTE = ["--method", "plain", "--from", "0,0", "--to"]

RECORD_TEXT = """() => {
  window.written = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    written.push(text);
    fillText.call(this, text, ...rest);
  };
}"""


@pytest.fixture
def make(command):
    """Runs a command on a grid, and gives the path of its page."""

    def make(question, grid, *flags, name="grid.npy", status=0):
        np.save(data := io.BytesIO(), np.asarray(grid))
        (command.folder / name).parent.mkdir(exist_ok=True)
        (command.folder / name).write_bytes(data.getvalue())
        command.run(*question.split(), name, *flags, "-o", "page.html", status=status)
        return command.folder / "page.html"

    return make


@pytest.fixture
def square(make):
    return make("explain cut", SQUARE, "--method", "plain")


def strait(rows, cols):
    """Two shores that come within one cell of each other at a quarter of the way down, in the middle column."""
    grid = np.ones((rows, cols), np.uint8)
    grid[:, cols // 2 - 2 : cols // 2 + 3] = 0
    grid[rows // 4] = np.arange(cols) != cols // 2
    return grid


def at_step(page, step):
    expect(page.locator("#counter")).to_have_text(f"step {step} / 8")


def picture(page):
    pixels(page, [0, 0, 0])
    return page.locator("#map").evaluate("map => map.toDataURL()")


def scale(page):
    """Screen pixels along a cell's side."""
    number, unit = page.locator("#scale").inner_text().split(maxsplit=1)
    return float(number) if unit == "px a cell" else 1 / float(number)


def middle(page):
    box = page.locator("#map").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def cell_read(page):
    row, col = re.match(r"row (\d+), column (\d+)", page.locator("#readout").inner_text()).groups()
    return int(row), int(col)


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


def test_cells_of_twenty_pixels_show_their_numbers(visit, make):
    page = visit(make("distance", np.full((3, 17), 7), "--costs", "self", "--from", "0,0"), **PHONE)
    assert 18 <= scale(page) <= 20
    page.evaluate(RECORD_TEXT)
    page.keyboard.press("0")
    page.wait_for_function("() => written.includes('126')")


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


def test_keys_buttons_and_wheel_zoom(visit, make):
    page = visit(make("bridge", strait(100, 200)))
    whole = scale(page)
    for action, factor in [
        (lambda: page.keyboard.press("+"), 2),
        (page.get_by_role("button", name="Zoom in").click, 4),
        (lambda: page.keyboard.press("-"), 2),
        (page.get_by_role("button", name="Show the whole map").click, 1),
        (page.get_by_role("button", name="Zoom out").click, 1),
    ]:
        action()
        assert scale(page) == pytest.approx(whole * factor, rel=0.1)
    x, y = middle(page)
    page.mouse.move(x + 101, y + 51)
    under = cell_read(page)
    page.mouse.wheel(0, -3000)
    expect(page.locator("#scale")).to_have_text("120 px a cell")
    assert cell_read(page) == under


def test_a_row_zooms_to_its_link_and_keys_and_drags_pan(visit, make):
    page = visit(make("bridge", strait(100, 200)))
    page.locator("tbody tr").click()
    expect(page.locator("#readout")).to_have_text("row 25, column 100 · value 0 · water, cost 1 · bridge")
    page.locator("#map").press("ArrowRight")
    expect(page.locator("#readout")).to_have_text("row 25, column 101 · value 1 · land")
    x, y = middle(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 3 * scale(page))
    page.mouse.up()
    page.mouse.move(x, y)
    assert cell_read(page) == (22, 101)


@pytest.mark.parametrize("question", ["bridge", "explain bridge"])
def test_a_phone_fits_the_page_and_pinches_to_zoom(visit, make, question):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = visit(make(question, strait(100, 200), name="long" * 30 + ".npy"), **phone)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#map").scroll_into_view_if_needed()
    whole, (x, y) = scale(page), middle(page)
    touches = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", [-20, 20]), ("touchMove", [-60, 60]), ("touchEnd", [])]:
        points = [{"x": x + offset, "y": y, "id": finger} for finger, offset in enumerate(reach)]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert scale(page) == pytest.approx(3 * whole, rel=0.1)


@pytest.mark.parametrize(("theme", "other"), [("light", "dark"), ("dark", "light")])
def test_one_cell_is_seen_on_a_wide_map_in_both_themes(visit, make, theme, other):
    page = visit(make("bridge", strait(400, 6000)), color_scheme=theme)
    assert scale(page) < 0.25
    assert pixels(page, ANSWER[theme]) >= 9
    page.get_by_role("button", name="Dark theme").click()
    assert pixels(page, ANSWER[other]) >= 9


def test_the_pointer_reads_values_and_coordinates(visit, command, tmp_path):
    (tmp_path / "grid.asc").write_text("ncols 3\nnrows 1\nxllcorner 1000\nyllcorner 500\ncellsize 30\n1 2.5 4\n")
    command.run("distance", "grid.asc", "--costs", "self", "--from", "0,0", "-o", "page.html")
    page = visit(tmp_path / "page.html")
    page.mouse.move(*middle(page))
    read = r"row 0, column 1 · x 1045, y 515 · value 2\.5 · water, cost 2\.5 · .* 3\.5$"
    expect(page.locator("#readout")).to_have_text(re.compile(read))


@pytest.mark.parametrize(
    ("question", "flags", "status"),
    [
        ("info", [], 0),
        ("patches", [], 0),
        ("cut", [], 0),
        ("pinch", [], 0),
        ("cut", ["--between", "0,0", "0,2"], 0),
        ("corridor", ["--from", "0,0", "--to", "2,2", "--slack", "1"], 0),
        ("route", ["--from", "0,0", "--to", "1,1"], 1),
        ("explain route", ["--from", "0,0", "--to", "1,1"], 1),
        ("explain cut", [], 0),
    ],
)
def test_every_command_has_a_page_with_named_controls(visit, make, question, flags, status):
    page = visit(make(question, [[1, 1, 1], [0, -1, 0], [0, 0, 1]], *flags, status=status))
    expect(page.locator("#command")).to_contain_text(f"landbridge {question} grid.npy")
    expect(page.get_by_role("list", name="Legend")).to_contain_text(re.compile("land|value"))
    assert not re.search(
        r"- (button|slider|combobox|switch|application):?$", page.locator("body").aria_snapshot(), re.M
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
@pytest.mark.parametrize("question", ["bridge", "explain bridge"])
def test_a_file_name_stays_text(visit, make, question):
    name = '</script><img src=x onerror="alert(1)"><!--&amp;.npy'
    page = visit(make(question, [[1, 0, 1]], name=name))
    expect(page.locator("#command")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("question", "ends"), [("distance", ["--from", "0,0"]), ("explain route", ["--from", "0,0", "--to", "1999,2499"])]
)
def test_five_million_cells_of_noise_take_under_ten_megabytes(visit, make, tmp_path, question, ends):
    random = np.random.default_rng(1)
    np.save(tmp_path / "costs.npy", random.random((2000, 2500), np.float32))
    values = random.random((2000, 2500), np.float32)
    values[:3, :3] = values[-3:, -3:] = 0.5
    path = make(question, values, "--land", ">0.8", "--barrier", "<0.1", "--costs", "costs.npy", *ends)
    assert path.stat().st_size < 10_000_000
    page = visit(path)
    page.mouse.move(*middle(page))
    low, high = map(float, re.search(r"value (\S+) to (\S+)", page.locator("#readout").inner_text()).groups())
    assert low - 1e-6 <= values[cell_read(page)] <= high + 1e-6
