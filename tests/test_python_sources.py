"""Masks, Series, GeoDataFrames and other features in memory."""

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely
from labelled import box, centre, opened

import landbridge as lb

COVER = np.random.default_rng(1).choice([11, 41, 71, 81], (10, 12))
COSTS = {71: 2, 81: 5}
WATER = opened(np.zeros((10, 12), np.uint8))


def frame(shapes, crs=32617, **fields):
    return geopandas.GeoDataFrame(fields, geometry=shapes, crs=32617).to_crs(crs)


@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, pd.DataFrame, np.asfortranarray])
def test_masks_mean_what_their_values_would(form):
    masks = {"land": form(COVER == 41), "barrier": form(COVER == 11)}
    answer = lb.bridge(COVER, costs=COSTS, **masks)
    assert np.array_equal(answer.cells, lb.bridge(COVER, costs=COSTS, land=41, barrier=11).cells)
    assert lb.verify(COVER, answer, **masks)
    with pytest.raises(ValueError, match="give it again with land="):
        lb.verify(COVER, answer)


def test_nodata_wins_over_a_mask_and_a_terrain_keeps_its_own():
    land = np.array([[True, True, False]])
    terrain = lb.Terrain([[np.nan, 5, 5]], land=land)
    land[:] = False
    assert terrain.terrain().cost.tolist() == [[np.inf, 0, 1]]


def test_a_series_gives_costs_by_its_index():
    table = pd.Series([5, "barrier", 2, 1], [81, 11, 71, 41])
    right = lb.terrain(COVER, costs=COSTS | {11: "barrier", 41: 1}).cost
    assert np.array_equal(lb.terrain(COVER, costs=table).cost, right)
    with pytest.raises(ValueError, match="two different costs"):
        lb.terrain([[11]], costs=pd.Series([1, 2], [11, 11]))


@pytest.mark.parametrize("crs", [32617, 4326, "+proj=laea +lat_0=36 +lon_0=-81 +datum=WGS84"])
def test_a_frame_is_as_its_file(crs, tmp_path):
    shapes = [box((0, 1), (0, 1)), shapely.LineString([centre(5, 1), centre(5, 9)]), shapely.Point(centre(9, 11))]
    given = frame(shapes, crs, owner=["a", "b", "a"], toll=[3, 4.5, 6], seen=pd.to_datetime(["2020", None, "2021"]))
    given.to_file(path := tmp_path / "given.gpkg")
    ours, theirs = (
        lb.distance(WATER, source, burn=[(source, "field:toll")], name_field="owner") for source in (given, path)
    )
    assert ours.cost.identical(theirs.cost)
    assert [(place["name"], place["cells"]) for place in ours.places] == [("a", 5), ("b", 9)]
    assert lb.verify(WATER, ours, burn=[(given, "field:toll")])
    assert lb.terrain(WATER, clip=given[:1]).cost.identical(lb.terrain(WATER[:2, :2]).cost.rio.write_transform())


def test_a_terrain_takes_features_in_each_question():
    homes = frame([shapely.Point(centre(0, 0)), shapely.Point(centre(0, 4))], id=[7, 8]).set_index("id")
    terrain = lb.Terrain(WATER, name_field="id")
    assert [place["name"] for place in terrain.bridge(homes).places] == ["7", "8"]
    assert terrain.route(homes[:1], homes[1:]).cost == 5


def test_shapes_are_in_longitude_and_latitude():
    point = frame([shapely.Point(centre(3, 7))], 4326).geometry[0]
    for place in (point, point.__geo_interface__, {"type": "Feature", "geometry": point, "properties": None}):
        assert lb.route(WATER, place, (0, 0)).path[0].tolist() == [3, 7]
    assert [place["cells"] for place in lb.distance(WATER, [point, (0, 0)]).places] == [1, 1]
    with pytest.raises(ValueError, match=r"Point.* is not a longitude and latitude; give a GeoSeries"):
        lb.route(WATER, shapely.Point(centre(3, 7)), (0, 0))


@pytest.mark.parametrize("grid", [COVER, opened(COVER)])
def test_an_answer_burns_its_own_cells(grid):
    plan = lb.bridge(grid, land=41)
    assert lb.patches(grid, land=41, burn=[(plan, "land")]).patches == 1
    assert np.array_equal(np.isinf(lb.terrain(grid, land=41, burn=[(plan, "barrier")]).cost), plan.mask)


def test_what_is_assumed_or_left_out_gets_a_note():
    shapes = geopandas.GeoSeries([box((0, 0), (0, 2)), None, shapely.Point()])
    with pytest.warns(UserWarning) as notes:
        assert lb.terrain(WATER, barrier_file=shapes).barrier_cells == 3
    assert [str(note.message) for note in notes] == [
        "<barrier_file 1>: it has no coordinate system, so it is read in the raster's",
        "<barrier_file 1>: 2 features have no geometry, and are passed over",
    ]


ROAD = frame([box((0, 0), (0, 2))], toll=[np.nan])


@pytest.mark.parametrize(
    ("options", "naming"),
    [
        ({"land": COVER}, "boolean mask, not a grid of int64"),
        ({"land": (COVER == 41)[1:]}, "<land> has 9 rows"),
        ({"barrier": (COVER == 41).ravel()}, "2 dimensions"),
        ({"burn": ROAD}, "list of pairs"),
        ({"burn": [(5, "land")]}, "a source in burn="),
        ({"burn": [(ROAD, "field:fee")]}, 'its fields are "toll"'),
        ({"burn": [(ROAD, "field:toll")]}, "<burn 1>.*toll"),
        ({"burn": [(COVER, "field:toll")]}, 'one field "value"'),
        ({"neighbours": 4, "neighbors": 8}, "one option"),
    ],
)
def test_bad_input_names_the_cause(options, naming):
    with pytest.raises(ValueError, match=naming):
        lb.terrain(WATER, **options)
