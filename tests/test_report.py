"""The report as a client reads it, in Chromium and Firefox: what it says, where things are, and its print."""

import csv
import re

import numpy as np
import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import ANSWER, PHONE, middle, pixels, scale, strait, written
from PIL import Image
from playwright.sync_api import expect
from rasterio import Affine
from sources import save_raster

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

VALLEY = ["examples/valley.tif", "--gis", "--land", 1, "--min-patch", "20ha"]
PLAN = ["bridge", *VALLEY, "--cost-table", "examples/valley_planting.csv", "--budget", 60000, "--effort", 0]
HABITAT = [127, 183, 126]


@pytest.fixture
def page_of(command, visit):
    def page_of(*words, status=0, **options):
        command.run(*words, "-o", "page.html", "-o", "page.png", "-o", "page.csv", status=status)
        return visit(command.folder / "page.html", **options)

    return page_of


def facts(page):
    return page.evaluate("JSON.parse(document.getElementById('map-data').text)")


def figures(page):
    return dict(zip(*(page.locator(f".figures {tag}").all_text_contents() for tag in ("dt", "dd")), strict=True))


def box_of(image, colour):
    """The top, left, height and width of the pixels that have about a colour."""
    rows, cols = np.nonzero(abs(np.asarray(image.convert("RGB"), int) - colour).max(axis=2) < 6)
    return rows.min(), cols.min(), np.ptp(rows) + 1, np.ptp(cols) + 1


def test_a_plan_says_what_it_is_in_its_users_words(page_of):
    page = page_of(*PLAN, "--title", "Woods <b>", "--cost-unit", "EUR", "--water-name", "farmland")
    expect(page.locator("h1")).to_have_text("Woods <b>")
    account = page.locator("#account").inner_text()
    assert re.search(
        r"budget of 60,000 EUR .* 18 patches of habitat.* of farmland.* from 3,399 ha to .* not proven", account
    )
    assert (figures(page)["budget"], figures(page)["connected area before"]) == ("60,000 EUR", "3,399 ha")
    legend = page.get_by_role("list", name="Legend").inner_text()
    assert "Crops, cost 1,100" in legend and "Town (barrier)" in legend and "water" not in legend
    expect(page.locator(".stage")).to_contain_text("UTM zone 17N (EPSG:32617); 360 rows by 560 columns of 30 m")
    texts = written(page)
    assert {"N", "1", "2", "stage 1"} <= texts and texts & {"1 km", "2 km"}


def test_the_most_costly_link_names_its_woods_and_shows_where_it_is(command, page_of):
    page = page_of("bridge", *VALLEY, "--cost-table", "examples/valley_planting.csv", "--rows", "links", "--effort", 0)
    rows = list(csv.DictReader((command.folder / "page.csv").read_text().splitlines()))
    dearest = max(rows, key=lambda row: float(row["cost"]))
    costs = page.get_by_role("button", name="cost", exact=True)
    costs.click()
    expect(page.locator("tbody tr").last).to_contain_text(f"{int(dearest['cost']):,}")
    page.locator("tbody tr").last.click()
    patches, read = dearest["patches"].split(), page.locator("#readout").inner_text()
    assert read.startswith(
        f"link {dearest['link']} · joins patches {', '.join(patches)} · cost {int(dearest['cost']):,}"
    )
    assert ",".join(re.search(r"row (\d+), column (\d+)", read).groups()) in dearest["cell_list"].split()
    assert {f"patch {patch}" for patch in patches} <= written(page)

    page.evaluate("() => { URL.createObjectURL = (blob) => ((window.saved = blob), '#') }")
    page.evaluate("() => { HTMLAnchorElement.prototype.click = () => {} }")
    page.get_by_role("button", name="Save CSV").click()
    saved = list(csv.DictReader(page.evaluate("saved.text()").splitlines()))
    assert len(saved) == len(rows)
    assert saved[-1] == {key: value for key, value in dearest.items() if key != "cell_list"}


def test_a_row_of_pinch_cells_reads_its_own_cell(visit, make):
    page = visit(
        make("pinch", [[1, 1, 0, 0, 0, 1, 1], [1, 1, 1, 1, 1, 1, 1], [1, 1, 0, 0, 0, 1, 1], [1, 1, 0, 0, 0, 0, 0]])
    )
    page.locator("tbody tr").first.click()
    expect(page.locator("#readout")).to_have_text("cuts off 8 cells · cells in neck 5 · row 1, column 2")


def test_a_plan_is_shown_stage_by_stage(visit, make):
    page = visit(make("bridge", [[1, 1, 1, 0, 1, 1, 1, 0, 0, 1]], "--budget", 3))
    whole = pixels(page, ANSWER["light"])
    expect(page.locator("#curve circle")).to_have_count(3)
    for cells, caption in [(1, "After stage 1 of 2: spent 1 "), (0, "Today: spent 0 cells")]:
        page.get_by_role("slider", name="Stages built").press("ArrowLeft")
        expect(page.locator("#stage-caption")).to_contain_text(caption)
        assert pixels(page, ANSWER["light"]) == pytest.approx(whole * cells / 3, rel=0.35)


@pytest.mark.parametrize(
    ("question", "flags", "cause"),
    [
        ("route", ["--from", "0,0", "--to", "0,4"], "no path: barriers or missing data lie between"),
        ("route", ["--from", "0,0", "--to", "0,3"], "column 3, lies on a barrier"),
        ("route", ["--from", "0,0", "--to", "0,2", "--budget", 0], "more than the budget of 0"),
        ("corridor", ["--from", "0,0", "--to", "0,4"], "no path: barriers"),
        ("current", ["--from", "0,0", "--to", "0,4"], "no path: barriers"),
        ("bridge", [], "2 groups stay apart, because barriers .* patches 1 and 2; patch 3"),
        ("cut", ["--between", "0,0", "0,0"], "No cut: the places share"),
    ],
)
def test_a_failure_is_stated_with_its_cause(visit, make, question, flags, cause):
    page = visit(make(question, [[1, 0, 1, -1, 1]], *flags, status=1))
    expect(page.locator("#failure")).to_contain_text(re.compile(cause))
    assert "none" not in figures(page).values()


def test_each_of_many_routes_has_its_ends_and_no_false_jump(command, visit, make):
    (command.folder / "pairs.csv").write_text("0,0,0,3\n2,0,2,3\n0,0,4,0\n")
    grid = [[0, 0, 0, 2], [0, 0, 0, 0], [2, 0, 0, 0], [-1] * 4, [0] * 4]
    page = visit(make("route", grid, "--portals", 2, "--max-jumps", 0, "--pairs", "pairs.csv", status=1))
    assert figures(page)["routes found"] == "2 of 3"
    assert (facts(page)["jumps"], facts(page)["ends"]) == ([], [[[0, 0], [0, 3]], [[2, 0], [2, 3]], [[0, 0], [4, 0]]])
    assert {"A1", "B1", "A2", "B2", "B3"} <= written(page)
    expect(page.locator("#failure")).to_contain_text("1 of the 3 pairs got no route: number 3")


def test_the_pins_of_a_route_between_patches_are_at_its_ends(visit, make):
    page = visit(make("route", strait(20, 30), "--from", "patch:1", "--to", "patch:2"))
    assert facts(page)["pins"] == [{"label": "A", "cell": [5, 14]}, {"label": "B", "cell": [5, 16]}]


def test_north_is_up_and_cells_have_their_true_shape(command, page_of):
    # The last rows are the northern ones, and a cell is three times as wide as it is high.
    cover = np.zeros((60, 20), np.uint8)
    cover[30:, :10] = 1
    save_raster(command.folder / "cover.tif", cover, Affine(30, 0, 400_000, 0, 10, 5_500_000))
    page = page_of("terrain", "cover.tif", "--land", 1)
    page.locator("#map").screenshot(path=command.folder / "seen.png")
    for name in ("seen.png", "page.png"):
        image = Image.open(command.folder / name)
        top, _, height, width = box_of(image.crop((0, 0, image.width, min(image.height, 1200))), HABITAT)
        assert top < 40 and width == pytest.approx(height, rel=0.02)
    x, y = middle(page)
    page.mouse.move(x - 20, y - 20)
    expect(page.locator("#readout")).to_contain_text("habitat")


@pytest.mark.parametrize("inches", [(8.27, 11.69), (8.5, 11)], ids=["A4", "Letter"])
def test_print_has_the_map_undistorted_with_its_legend(browser, visit, make, inches):
    cover = np.zeros((60, 90), np.uint8)
    cover[10:40, 10:40] = 7
    page = visit(make("terrain", cover, "--land", 7), color_scheme="dark", viewport={"width": 1500, "height": 700})
    # Playwright gives Firefox inches where it expects centimetres.
    width, height = (f"{side * (2.54 if browser.browser_type.name == 'firefox' else 1)}in" for side in inches)
    [sheet] = pypdfium2.PdfDocument(page.pdf(width=width, height=height))
    assert sheet.get_width() == pytest.approx(72 * inches[0], abs=2)
    image = sheet.render(scale=2).to_pil()
    is_habitat = abs(np.asarray(image.convert("RGB"), int) - HABITAT).max(axis=2) < 6
    rows = np.flatnonzero(is_habitat.any(axis=1))
    square, swatch = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    assert is_habitat[square].sum(axis=1).max() == pytest.approx(len(square), rel=0.02)
    assert len(square) > 250 and len(swatch) > 10
    assert "habitat" in sheet.get_textpage().get_text_range()
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"


@pytest.mark.parametrize("flags", [[], ["--budget", 9e5]])
def test_a_phone_shows_the_costs_in_a_few_digits(command, visit, make, flags):
    costs = command.grid(np.full((1, 7), 1e5 / 3), "costs.npy")
    page = visit(make("bridge", [[1, 0, 1, 0, 0, 1, 1]], "--costs", costs, *flags), **PHONE)
    cost = page.locator("tbody td", has_text=re.compile("^66,667$")).first.bounding_box()
    assert cost["x"] + cost["width"] <= page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not re.search(r"[\d.]{9}", page.locator("main").inner_text() + page.locator("header").inner_text())


def test_the_keyboard_moves_a_visible_cursor_from_cell_to_cell(visit, make):
    page, ink = visit(make("terrain", np.zeros((301, 301), int))), [23, 35, 46]
    before = pixels(page, ink)
    while page.evaluate("document.activeElement.id") != "map":
        page.keyboard.press("Tab")
    expect(page.locator("#readout")).to_contain_text("row 150, column 150")
    assert pixels(page, ink) > before + 20
    for key, cell in [("ArrowRight", "row 150, column 151"), ("ArrowUp", "row 149, column 151")]:
        page.keyboard.press(key)
        expect(page.locator("#readout")).to_contain_text(cell)
    assert scale(page) < 3


@pytest.mark.parametrize(
    ("question", "ends"), [("distance", []), ("explain route", ["--to", "0,2", "--method", "plain"])]
)
def test_a_rounded_number_on_a_cell_is_marked(visit, make, question, ends):
    page = visit(make(question, [[2.5, 1 / 3, 1]], "--costs", "self", "--from", "0,0", *ends))
    if ends:
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
    assert {"2.5", "≈2.83"} <= written(page)


@pytest.mark.parametrize(
    "words",
    [
        ["bridge", "--budget", 3],
        ["route", "--from", "0,0", "--to", "2,4"],
        ["pinch"],
        ["network", "--dispersal", 2],
        ["current"],
        ["explain bridge"],
    ],
    ids=lambda words: words[0],
)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_fault(visit, make, words, theme):
    page = visit(make(words[0], [[1, 1, 1, 0, 1], [0, 0, 0, 0, 0], [1, 0, -1, 0, 1]], *words[1:]), color_scheme=theme)
    faults = Axe().run(page).response["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
