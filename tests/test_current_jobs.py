"""Jobs of Circuitscape and Omniscape."""

import gzip

import numpy as np
import pytest
from circuits import NORTH, SIDE, WEST, centre, marked, read, rough, same, solve, write

COST = rough((6, 8), barriers=[(2, 3), (3, 3)])
NODES = {(5, 7): 20, (0, 0): 3, (1, 6): 7}
PAIRWISE = {"scenario": "pairwise", "habitat_file": "in/cost.asc", "point_file": "in/nodes.asc"}
PAIRWISE |= {"output_file": "out/run.out"}
ADVANCED = PAIRWISE | {"scenario": "advanced", "source_file": "in/sources.asc", "ground_file": "in/grounds.asc"}
OMNISCAPE = {"resistance_file": "in/cost.asc", "radius": 3, "block_size": 2, "project_name": "out"}
OMNISCAPE |= {"source_from_resistance": "true"}


@pytest.fixture
def folder(command):
    """The job's, which is not the working directory."""
    write(command.folder / "job/in/cost.asc", COST)
    write(command.folder / "job/in/nodes.asc", marked(COST.shape, NODES))
    return command.folder / "job"


def job(folder, settings, **more):
    (folder / "job.ini").write_text("".join(f"{key} = {value}\n" for key, value in (settings | more).items()))
    return folder / "job.ini"


def written(folder):
    return sorted(path.name for path in (folder / "out").iterdir())


def ohms(source, ground, cost=COST, **rules):
    return solve(cost, {source: 1}, {ground: 0}, **rules)[1][source]


def test_pairwise_writes_every_file(command, folder):
    maps = dict.fromkeys(["write_cur_maps", "write_max_cur_maps", "write_volt_maps"], True)
    answer = command.ask("current", job(folder, PAIRWISE, **maps, set_null_voltages_to_nodata=True))
    cells, runs, rows = {id: cell for cell, id in NODES.items()}, [], []
    for low, high in [(3, 7), (3, 20), (7, 20)]:
        current, volts = solve(COST, {cells[high]: 1}, {cells[low]: 0})
        same(read(folder / f"out/run_curmap_{low}_{high}.asc"), np.nan_to_num(current))
        same(read(folder / f"out/run_voltmap_{low}_{high}.asc"), volts)
        runs.append(np.nan_to_num(current))
        rows.append([low, high, volts[cells[high]]])
    same(read(folder / "out/run_cum_curmap.asc"), np.sum(runs, axis=0))
    same(read(folder / "out/run_max_curmap.asc"), np.max(runs, axis=0))
    same(np.loadtxt(folder / "out/run_resistances_3columns.out"), rows)
    a, b, c = (row[2] for row in rows)
    same(np.loadtxt(folder / "out/run_resistances.out"), [[0, 3, 7, 20], [3, 0, a, b], [7, a, 0, c], [20, b, c, 0]])
    assert len(answer["files"]) == len(written(folder)) == 10
    assert [place["name"] for place in answer["places"]] == ["3", "7", "20"]


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        ({}, "resistances.out resistances_3columns.out"),
        ({"scenario": "one-to-all", "write_cum_cur_map_only": 1}, "cum_curmap.asc resistances.out"),
        (
            {"scenario": "all_to_one", "write_volt_maps": 1, "write_as_tif": 1},
            "voltmap_20.tif voltmap_3.tif voltmap_7.tif",
        ),
    ],
)
def test_only_the_files_that_are_asked_for(command, folder, settings, files):
    command.run("current", job(folder, PAIRWISE | settings))
    assert written(folder) == [f"run_{file}" for file in files.split()]


def test_conductances_a_mask_and_polygons(command, folder):
    mask = np.ones(COST.shape)
    mask[0, 6], mask[1, 5], mask[1, 7], mask[2, 6] = 0, -2, np.nan, 0
    write(folder / "in/mask.tif", mask)
    write(folder / "in/cost.asc", np.nan_to_num(1 / COST))
    write(folder / "in/lakes.asc", marked(COST.shape, {(0, 1): 5, (5, 1): 5}))
    settings = {"scenario": "one-to-all", "habitat_map_is_resistances": False, "connect_four_neighbors_only": True}
    settings |= {"use_mask": True, "mask_file": "in/mask.tif", "use_polygons": True, "polygon_file": "in/lakes.asc"}
    command.run("current", job(folder, PAIRWISE | settings, connect_using_avg_resistances=True))
    cost = np.where(mask > 0, COST, np.nan)
    cost[1, 6] = cost[0, 7] = np.nan
    across = ohms((0, 0), (5, 7), cost, ties=[[(0, 1), (5, 1)]], four=True, by_resistance=True)
    same(np.loadtxt(folder / "out/run_resistances.out"), [[3, across], [7, -1], [20, across]])


@pytest.mark.parametrize(
    ("settings", "amperes", "grounds"),
    [
        ({}, {(0, 0): 2, (1, 1): -0.5, (4, 4): 3}, {(1, 1): 4, (5, 7): 0, (0, 7): 2}),
        ({"remove_src_or_gnd": "rmvsrc"}, {(0, 0): 2}, {(1, 1): 4, (4, 4): 0, (5, 7): 0, (0, 7): 2}),
        ({"remove_src_or_gnd": "rmvgnd"}, {(0, 0): 2, (1, 1): -0.5, (4, 4): 3}, {(5, 7): 0, (0, 7): 2}),
        ({"remove_src_or_gnd": "rmvall", "use_unit_currents": True}, {(0, 0): 1}, {(5, 7): 0, (0, 7): 2}),
        ({"use_direct_grounds": True}, {(0, 0): 2, (4, 4): 3}, {(1, 1): 0, (5, 7): 0, (0, 7): 0}),
        ({"ground_file_is_resistances": False}, {(0, 0): 2, (1, 1): -0.5, (4, 4): 3}, {(1, 1): 0.25, (0, 7): 0.5}),
    ],
)
@pytest.mark.parametrize("as_lists", [False, True])
def test_advanced(command, folder, settings, amperes, grounds, as_lists):
    files = {"source_file": {(0, 0): 2, (1, 1): -0.5, (4, 4): 3, (2, 3): 9}}
    files |= {"ground_file": {(1, 1): 4, (4, 4): 0, (5, 7): 0, (0, 7): 2}}
    for key, values in files.items():
        if as_lists:
            np.savetxt(folder / f"{key}.txt", [[value, *centre(cell)] for cell, value in values.items()], "%.10g")
            settings = settings | {key: f"{key}.txt"}
        else:
            write(folder / ADVANCED[key], marked(COST.shape, values))
    command.run("current", job(folder, ADVANCED | settings, write_cur_maps=True, write_volt_maps=True))
    assert written(folder) == ["run_curmap.asc", "run_voltmap.asc"]
    for name, right in zip(written(folder), solve(COST, amperes, grounds), strict=True):
        same(read(folder / "out" / name), np.nan_to_num(right))


def test_a_polygon_that_joins_a_source_to_a_direct_ground_loses_the_ground(command, folder):
    write(folder / "in/sources.asc", marked(COST.shape, {(0, 0): 1}))
    write(folder / "in/grounds.asc", marked(COST.shape, {(5, 0): 0, (5, 7): 0}))
    write(folder / "in/lakes.asc", marked(COST.shape, {(0, 0): 1, (5, 0): 1}))
    command.run("current", job(folder, ADVANCED, use_polygons=1, polygon_file="in/lakes.asc", write_cur_maps=1))
    right = solve(COST, {(0, 0): 1}, {(5, 7): 0}, ties=[[(0, 0), (5, 0)]])[0]
    same(read(folder / "out/run_curmap.asc"), np.nan_to_num(right))


WINDOWS_JOB = """\ufeffMy study
[Circuitscape Mode] ; as the window saved it
Scenario: PAIRWISE   # all pairs
  ; habitat_file = old.asc
habitat_file = {0}in\\cost.asc.gz
POINT_FILE="{0}in\\Run #2.txt" ; a list
log_file = C:\\logs\\
use_mask = 0
mask_file = (Browse for a raster mask file)
remove_src_or_gnd = not entered
output_file = {0}out\\run.out
"""


@pytest.mark.parametrize(
    ("start", "encoding", "points"),
    [
        ("", "utf-8", "2\t{2}\t{3}\r\n\r\n1\t{0}\t{1}\r\n"),
        (".\\", "utf-16-le", "id,x,y\n1,{0},{1}\n2,{2},{3}"),
        ("C:\\Users\\me\\study\\", "utf-8", "\ufeff1  {0} {1} \n2.0 {2} {3}\n-9999 {0} {3}\n"),
    ],
)
def test_a_job_as_windows_saves_it(command, folder, start, encoding, points):
    (folder / "in/cost.asc.gz").write_bytes(gzip.compress((folder / "in/cost.asc").read_bytes()))
    (folder / "in/Run #2.txt").write_text(points.format(*centre((0, 0)), *centre((5, 7))))
    (folder / "JOB.INI").write_text(WINDOWS_JOB.format(start), encoding, newline="\r\n")
    notes = command.run("current", folder / "JOB.INI").stderr
    same(np.loadtxt(folder / "out/run_resistances_3columns.out"), [1, 2, ohms((0, 0), (5, 7))])
    assert ("taken for C:/Users/me/study/" in notes) == start.startswith("C:")


def test_a_point_on_a_border_is_in_the_cell_to_its_north_west(command, folder):
    points = f"1 {WEST + SIDE} {NORTH - 2 * SIDE}\n2 {WEST} {NORTH}\n"
    (folder / "points.txt.gz").write_bytes(gzip.compress(points.encode()))
    answer = command.ask("current", job(folder, PAIRWISE, point_file="points.txt.gz"))
    assert [place["cell"] for place in answer["places"]] == [[1, 0], [0, 0]]


def test_paths_start_from_the_working_directory_if_the_map_is_not_beside_the_job(command, folder):
    command.run("current", job(folder, PAIRWISE, habitat_file="job/in/cost.asc", point_file="job/in/nodes.asc"))
    assert written(command.folder) == ["run_resistances.out", "run_resistances_3columns.out"]


def test_omniscape_writes_what_the_flags_do(command, folder):
    strength = rough(COST.shape, seed=1)
    write(folder / "in/sources.tif", strength)
    write(command.folder / "kept.tif", strength * (strength >= 8))
    settings = {"source_from_resistance": "false", "source_file": "in/sources.tif", "source_threshold": 8, "buffer": 1}
    settings |= {"calc_flow_potential": "true", "calc_normalized_current": "true", "project_name": "out/"}
    answer = command.ask("current", job(folder, OMNISCAPE | settings), "-o", "job.png")
    flags = ["--gis", "--radius", 3, "--block", 3, "--buffer", 1, "--sources", "kept.tif", "-o", "cum_currmap.tif"]
    flags += ["--potential", "flow_potential.tif", "--normalised", "normalized_cum_currmap.tif"]
    assert answer["windows"] == command.ask("current", folder / "in/cost.asc", *flags)["windows"] == 4
    assert len(written(folder)) == 3
    assert (command.folder / "job.png").exists()
    for name in written(folder):
        same(read(folder / "out" / name), read(command.folder / name))


@pytest.mark.parametrize("are_conductances", [False, True])
def test_omniscape_reclassifies_and_never_reuses_a_folder(command, folder, are_conductances):
    cover = np.random.default_rng(0).choice([11, 41, 81, 4], COST.shape)
    values = np.select([cover == 11, cover == 41, cover == 81], [np.nan, 81, 0.5], cover)
    write(folder / "in/cost.asc", cover)
    (folder / "table.txt").write_text("11\tmissing\n41\t81\n81\t0.5\n")
    settings = {"reclassify_resistance": "true", "reclass_table": "table.txt", "write_reclassified_resistance": "true"}
    settings |= {"r_cutoff": 1 if are_conductances else 4, "resistance_is_conductance": are_conductances}
    for name in ("out", "out_1"):
        (folder / name).mkdir()
    command.run("current", job(folder, OMNISCAPE | settings, write_as_tif="false"))
    cost = 1 / values if are_conductances else values
    write(command.folder / "sources.tif", (cost <= settings["r_cutoff"]) / cost)
    flags = ["--gis", "--radius", 3, "--block", 3, "--sources", "sources.tif", "-o", "current.tif"]
    command.run("current", write(command.folder / "cost.tif", cost), *flags)
    same(read(folder / "out_2/cum_currmap.asc"), read(command.folder / "current.tif"))
    same(read(folder / "out_2/classified_resistance.asc"), values)
    assert written(folder) == []


def test_a_misspelt_setting_and_a_resistance_of_0_get_notes(command, folder):
    write(folder / "in/cost.asc", np.nan_to_num(COST))
    notes = command.run("current", job(folder, OMNISCAPE, blocksize=5, solver="any")).stderr
    assert "passed over: blocksize\n" in notes
    assert "a resistance of 0, as at 2,3" in notes


@pytest.mark.parametrize(
    ("settings", "flags", "naming"),
    [
        (PAIRWISE | {"use_included_pairs": True}, "", "use_included_pairs"),
        (PAIRWISE | {"data_type": "network"}, "", "data_type"),
        (PAIRWISE | {"set_focal_node_currents_to_zero": 1}, "", "set_focal_node_currents_to_zero"),
        (PAIRWISE | {"scenario": "not entered"}, "", "no scenario"),
        (PAIRWISE | {"write_cur_maps": "maybe"}, "", "write_cur_maps is true or false"),
        (PAIRWISE | {"use_mask": True}, "", "no mask_file"),
        (PAIRWISE | {"habitat_file": "gone.asc"}, "", "habitat_file, gone.asc"),
        (PAIRWISE | {"point_file": "far.txt"}, "", "point 2 of 2"),
        (PAIRWISE | {"point_file": "one.asc"}, "", "two or more focal nodes"),
        (PAIRWISE | {"point_file": "shifted.asc"}, "", "--align"),
        (PAIRWISE | {"output_file": "D:\\out\\run.out"}, "", "output_file"),
        (PAIRWISE | {"output_file": "in/cost.asc/run"}, "", "folder"),
        (PAIRWISE | {"habitat_file": "vast.asc", "write_cur_maps": True}, "", "1e100"),
        (PAIRWISE, "--neighbours 4", "leave --neighbours out"),
        (PAIRWISE, "--at 0,0", "leave --at out"),
        (PAIRWISE, "--band 2", "leave --band out"),
        (PAIRWISE, "-o answer.json", "answer.json"),
        (PAIRWISE, "-o nowhere/map.png", "nowhere"),
        (
            ADVANCED | {"source_file": "one.asc", "ground_file": "one.asc", "remove_src_or_gnd": "rmvgnd"},
            "",
            "no ground",
        ),
        (OMNISCAPE | {"conditional": "true"}, "", "conditional"),
        (OMNISCAPE | {"mask_nodata": "false"}, "", "mask_nodata"),
        (OMNISCAPE | {"radius": "3km"}, "", "radius"),
        (OMNISCAPE | {"block_size": 0}, "", "block_size"),
        (OMNISCAPE | {"source_from_resistance": "false"}, "", "source_file"),
        ({"colour": "red"}, "", "neither"),
        ({}, "", "empty"),
    ],
)
def test_a_refused_job_leaves_nothing(command, folder, settings, flags, naming):
    (folder / "far.txt").write_text(f"1 {WEST + 1} {NORTH - 1}\n2 0 0\n")
    write(folder / "one.asc", marked(COST.shape, {(0, 0): 1}))
    write(folder / "shifted.asc", marked(COST.shape, NODES), west=WEST + SIDE)
    write(folder / "vast.asc", COST * 1e200)
    path, before = job(folder, settings), sorted(folder.rglob("*"))
    assert naming in command.refusal("current", path, *flags.split())
    assert sorted(folder.rglob("*")) == before
