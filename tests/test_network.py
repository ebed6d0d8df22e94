"""The command `network` and its Python functions, against sums by hand."""

import csv
import json
import pickle

import numpy as np
import pyogrio
import pytest
import shapely
from sources import SEA, save_raster, save_vector

import landbridge as lb

# Patches of 1, 2 and 1 cells, whose links cost 1 and 2.
CHAIN = [[1, 0, 1, 1, 0, 0, 1]]
RESERVES = [shapely.box(1, 1, 3, 3), shapely.box(8, 1, 10, 3), shapely.box(8, 12, 11, 14)]
NAMES = ["Ash", "=Elm", "Oak"]


def ends_and_costs(links):
    return [(link["from"], link["to"], link["cost"]) for link in links]


def each(rows, key):
    return [row[key] for row in rows]


@pytest.fixture
def reserves(command):
    """Gives the words that ask for the network of three reserves on open ground."""

    def words(shapes=RESERVES, ground=SEA, **fields):
        save_raster(command.folder / "sea.tif", ground, nodata=255)
        save_vector(command.folder / "reserves.gpkg", shapes, site=NAMES[: len(shapes)], **fields)
        return ["network", "sea.tif", "--at", "reserves.gpkg", "--name-field", "site"]

    return words


def test_a_chain(command):
    answer = command.ask("network", command.grid(CHAIN), "--threshold", 1, "--dispersal", 1)
    assert ends_and_costs(answer["links"]) == [(1, 2, 1), (2, 3, 2)]
    assert each(answer["links"], "path") == [[[0, 0], [0, 1], [0, 2]], [[0, 3], [0, 4], [0, 5], [0, 6]]]
    assert each(answer["links"], "length") == [2, 3]
    assert each(answer["links"], "centrality") == pytest.approx([2, 2])
    assert each(answer["nodes"], "centrality") == pytest.approx([2, 3, 2])
    assert (answer["components"], answer["iic"]) == (2, 6 + 2 * 2 / 2)
    assert answer["pc"] == pytest.approx(6 + 2 * (2 / 2 + 2 / 4 + 1 / 8))
    assert answer["eca"] == pytest.approx(9.25**0.5)
    parts = [answer["nodes"][1][key] * 9.25 / 100 for key in ("intra", "flux", "connector", "d_pc")]
    assert parts == pytest.approx([4, 3, 0.25, 7.25])


def test_all_pairs_go_round_a_third_node_and_the_matrix_through_it(command):
    grid = command.grid([[1, 0, 1, 0, 1], [0, 0, 0, 0, 0]])
    links = command.ask("network", grid, "--all-pairs", "--matrix", "costs.npy")["links"]
    assert ends_and_costs(links) == [(1, 2, 1), (1, 3, 5), (2, 3, 1)]
    assert each(links, "in_tree") == [True, False, True]
    assert np.load(command.folder / "costs.npy").tolist() == [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
    assert len(command.ask("network", grid, "--all-pairs", "--max-cost", 4)["links"]) == 2


def test_the_mosaic_is_the_least_of_the_corridors(command):
    grid = command.grid([[1, 0, 1, 0, 1], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]])
    command.run("network", grid, "-o", "mosaic.npy")
    corridors = []
    for start, target in [("0,0", "0,2"), ("0,2", "0,4")]:
        command.run("corridor", grid, "--from", start, "--to", target, "-o", "one.npy")
        corridors.append(np.load(command.folder / "one.npy"))
    right = np.minimum(*corridors)
    assert np.array_equal(np.load(command.folder / "mosaic.npy"), right)
    command.run("network", grid, "--slack", 2, "-o", "kept.npy")
    assert np.array_equal(np.load(command.folder / "kept.npy"), np.where(right <= 2, right, np.inf))


def test_files_hold_the_links_and_nodes_by_name(command, reserves):
    outputs = ["-o", "net.gpkg", "-o", "links.csv", "--nodes", "nodes.csv", "--matrix", "matrix.csv"]
    answer = command.ask(*reserves(worth=[1.5, 2, 4]), "--weight", "field:worth", "--dispersal", 9, *outputs)
    assert each(answer["nodes"], "name") == NAMES
    assert each(answer["nodes"], "weight") == [1.5, 2, 4]
    assert dict(pyogrio.list_layers(command.folder / "net.gpkg"))["links"] == "LineString"
    meta, _, lines, columns = pyogrio.raw.read(command.folder / "net.gpkg", layer="links")
    assert shapely.length(shapely.from_wkb(lines)).tolist() == each(answer["links"], "length")
    assert dict(zip(meta["fields"], columns, strict=True))["to_name"][0] == "=Elm"
    areas = shapely.from_wkb(pyogrio.raw.read(command.folder / "net.gpkg", layer="nodes")[2])
    assert (shapely.area(areas) / 25**2).tolist() == [4, 4, 6]

    def rows(name):
        return list(csv.DictReader((command.folder / name).read_text().splitlines()))

    assert [float(cost) for cost in each(rows("links.csv"), "cost")] == each(answer["links"], "cost")
    assert [float(loss) for loss in each(rows("nodes.csv"), "d_pc")] == each(answer["nodes"], "d_pc")
    # A name stays text in a spreadsheet.
    assert each(rows("matrix.csv"), "'=Elm") == ["7", "0", "11"]


def test_weights_by_area(command, reserves):
    assert each(command.ask(*reserves(), "--weight", "area")["nodes"], "weight") == [2500, 2500, 3750]


@pytest.mark.parametrize("worth", [[1, -2, 3], [1, np.nan, 3], ["1", "much", "3"]])
def test_a_bad_weight_names_its_field(command, reserves, worth):
    assert "worth" in command.refusal(*reserves(worth=worth), "--weight", "field:worth")


def test_nodes_that_overlap_are_named(command, reserves):
    assert "Ash and =Elm share" in command.refusal(*reserves([shapely.box(1, 1, 3, 3), shapely.box(2, 2, 5, 5)]))


def test_a_node_on_nodata_stays_with_no_link(command, reserves):
    ground = SEA.copy()
    ground[12:14, 8:11] = ground[1, 1] = 255
    done = command.run(*reserves(ground=ground), "--json", "-o", "net.gpkg")
    answer = json.loads(done.stdout)
    assert (each(answer["nodes"], "cells"), len(answer["links"]), answer["components"]) == ([3, 4, 0], 1, 2)
    assert "Oak" in done.stderr and "1 cell from these nodes: Ash" in done.stderr
    assert pyogrio.read_info(command.folder / "net.gpkg", layer="nodes")["features"] == 3


@pytest.mark.parametrize(("grid", "nodes"), [([[0, 0]], 0), ([[1, 0]], 1)])
def test_too_few_nodes_to_link(command, grid, nodes):
    outputs = [word for kind in ("html", "png", "npy", "csv", "json") for word in ("-o", f"net.{kind}")]
    answer = command.ask("network", command.grid(grid), "--dispersal", 1, *outputs)
    assert (len(answer["nodes"]), answer["links"], answer["components"], answer["pc"]) == (nodes, [], nodes, nodes)
    assert command.ask("verify", "grid.npy", "net.json")["valid"]


def test_slow_figures_can_be_left_out(command):
    answer = command.ask("network", command.grid(CHAIN), "--dispersal", 1, "--no-centrality", "--no-importance")
    assert set(answer["nodes"][0]) == {"name", "cells", "weight"}
    assert answer["pc"] == pytest.approx(9.25)


@pytest.mark.parametrize(
    ("flags", "naming"),
    [
        (["--dispersal", 0], "--dispersal"),
        (["--dispersal", 1, "--probability", 1], "--probability"),
        (["--threshold", -1], "--threshold"),
        (["--max-cost", "nan"], "--max-cost"),
        (["--slack", -1], "slack"),
        (["--weight", "size"], "cells, area or field:NAME"),
        (["--weight", "field:size"], "--at"),
        (["--width", 3], "--width"),
        (["--matrix", "costs.tif"], ".npy"),
        (["--nodes", "nodes.tif"], ".gpkg"),
    ],
)
def test_bad_flags_are_named(command, flags, naming):
    assert naming in command.refusal("network", command.grid(CHAIN), *flags, "-o", "links.csv")
    assert not (command.folder / "links.csv").exists()


@pytest.mark.parametrize(
    "change",
    [
        lambda answer: answer["links"][0].update(cost=2),
        lambda answer: answer["links"][0].update(length=9),
        lambda answer: answer["links"][1]["path"].pop(1),
        lambda answer: answer["nodes"][0].update(cells=2),
        lambda answer: answer.update(pc=9.3),
        lambda answer: answer.update(eca=3),
        lambda answer: answer.update(iic=9),
    ],
)
def test_verify_finds_a_changed_answer(command, change):
    command.run("network", command.grid(CHAIN), "--threshold", 1, "--dispersal", 1, "-o", "net.json")
    assert command.ask("verify", "grid.npy", "net.json")["valid"]
    answer = json.loads((command.folder / "net.json").read_text())
    change(answer)
    (command.folder / "net.json").write_text(json.dumps(answer))
    assert command.ask("verify", "grid.npy", "net.json", status=1)["reason"]


def test_python_gives_the_same():
    answer = lb.network(CHAIN, dispersal=1, weight=[1, 2, 1], matrix=True)
    assert ends_and_costs(answer.links) == [(1, 2, 1), (2, 3, 2)]
    assert answer.matrix.tolist() == [[0, 1, 3], [1, 0, 2], [3, 2, 0]]
    assert answer.corridors.tolist() == [[0] * 7]
    assert answer.pc == pytest.approx(9.25)
    assert lb.verify(CHAIN, answer).valid
    assert lb.Terrain(CHAIN).network(dispersal=1).nodes == answer.nodes == pickle.loads(pickle.dumps(answer)).nodes


def test_importance_of_links_found_elsewhere():
    found = lb.importance([1, 2, 1], [[0, 1, np.inf], [1, 0, 2], [np.inf, 2, 0]], threshold=1, dispersal=1)
    assert (found.components, found.iic) == (2, 8)
    assert found.d_iic == pytest.approx(np.array([3, 6, 1]) * 100 / 8)
    assert found.connector == pytest.approx([0, 25 / 9.25, 0])
    assert found.centrality == pytest.approx([2, 3, 2])


@pytest.mark.parametrize(
    ("weights", "costs", "naming"),
    [
        ([1, -1], [[0, 1], [1, 0]], "node 2 has the weight -1"),
        ([1, 1], [[0, 1], [2, 0]], "not symmetric"),
        ([1, 1], [[0, np.nan], [np.nan, 0]], "NaN"),
        ([1, 1], [[0, 1]], "2 by 2"),
    ],
)
def test_importance_names_what_is_wrong(weights, costs, naming):
    with pytest.raises(ValueError, match=naming):
        lb.importance(weights, costs, dispersal=1)
