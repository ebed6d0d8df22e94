"""Getting a grid into the playground, and out of it."""

import re

import numpy as np
from browsing import ANSWER, pixels
from playing import PAGE, ROOT, STRAIT, choose, costs, drag, paste, play, press
from playwright.sync_api import expect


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
    page.get_by_text("How to read it").click()
    page.get_by_role("textbox", name="land").fill("1")
    page.get_by_label("A file with the grid").set_input_files(ROOT / "examples/valley.tif")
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


def test_sizes_crop_and_a_size_past_the_limit_is_refused(visit):
    page = play(visit, "[[1,0,1,0,0,1]]")
    for typed, news in [("3", ""), ("601", "600")]:
        page.get_by_role("spinbutton", name="Columns").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#news")).to_contain_text(news)
        expect(page.get_by_role("spinbutton", name="Columns")).to_have_value("3")
        costs(page, 1)


def test_the_address_holds_the_grid_and_a_damaged_one_is_told(visit):
    page = play(visit, STRAIT, "Route A to B")
    drag(page, (1, 1))
    press(page, "Copy link")
    code = page.evaluate("location.hash").removeprefix("#grid=")
    shared = visit(PAGE, f"#grid={code}")
    expect(shared.locator("#summary")).to_have_text(page.locator("#summary").inner_text(), use_inner_text=True)
    posed = visit(PAGE, f"#solve={code}")
    expect(posed.locator("#badge")).to_have_text("your turn")
    assert pixels(posed, ANSWER["light"]) == 0
    expect(visit(PAGE, f"#grid={code[:-9]}").locator("#news")).to_contain_text("damaged")
