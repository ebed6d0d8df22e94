"""The pages, in headless Chromium and Firefox. Every test also fails on a console error or a request."""

import re
import sys

import numpy as np
import pytest
from browsing import ANSWER, PHONE, middle, pixels, scale, strait, written
from playwright.sync_api import expect

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def cell_read(page):
    row, col = re.match(r"row (\d+), column (\d+)", page.locator("#readout").inner_text()).groups()
    return int(row), int(col)


def test_cells_of_twenty_pixels_show_their_numbers(visit, make):
    page = visit(make("distance", np.full((3, 17), 7), "--costs", "self", "--from", "0,0"), **PHONE)
    assert 18 <= scale(page) <= 20
    assert "126" in written(page)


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


def test_a_row_zooms_to_its_link_and_keys_move_on_and_drags_pan(visit, make):
    page = visit(make("bridge", strait(100, 200)))
    page.locator("tbody tr").click()
    expect(page.locator("#readout")).to_have_text(
        re.compile("^corridor 1 · joins patches 1, 2 · cost 1 .* row 25, column 100$")
    )
    page.locator("#map").press("ArrowRight")
    expect(page.locator("#readout")).to_have_text("row 25, column 101 · value 1 · land · patch 2")
    x, y = middle(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 3 * scale(page))
    page.mouse.up()
    page.mouse.move(x, y)
    assert cell_read(page) == (22, 100)


@pytest.mark.parametrize("question", ["bridge", "explain bridge"])
def test_a_phone_fits_the_page_and_pinches_to_zoom(browser, visit, make, question):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = visit(make(question, strait(100, 200), name="long" * 30 + ".npy"), **phone)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    if browser.browser_type.name == "firefox":
        pytest.skip("only Chromium can be sent two fingers")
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
    read = r"row 0, column 1 · x 1045, y 515 · value 2\.5 · ground, cost 2\.5 · .* 3\.5$"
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
    expect(page.get_by_role("list", name="Legend")).to_contain_text(re.compile("land|value|barrier"))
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
