"""What every answer has: a mask, features, a plot, a pickle and a short repr. And what every function has: help."""

import inspect
import pickle
import re

import geopandas
import numpy as np
import pytest
from labelled import ROTATED, UTM, opened
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import landbridge as lb

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")

LAND = np.array([[1, 1, 1, 0, 0, 1], [0, 0, 1, 0, -1, 1], [1, 0, 1, 0, 0, 1], [1, 0, 0, 0, 0, 0]], np.int16)
ASKED = {
    "bridge": lb.bridge,
    "route": lambda grid: lb.route(grid, (0, 0), (2, 5)),
    "cut": lambda grid: lb.cut(grid, [(0, 0), (2, 2)]),
    "pinch": lb.pinch,
    "patches": lb.patches,
    "terrain": lb.terrain,
    "distance": lambda grid: lb.distance(grid, (0, 0), max_cost=1),
    "corridor": lambda grid: lb.corridor(grid, (0, 0), (2, 5), slack=0),
}
each_question = pytest.mark.parametrize("ask", ASKED.values(), ids=ASKED)


def drawn(answer, **options):
    ax = (figure := Figure()).subplots()
    assert answer.plot(ax, **options) is ax
    (canvas := FigureCanvasAgg(figure)).draw()
    return ax, np.array(canvas.buffer_rgba())


def test_a_mask_has_the_cells_of_its_answer():
    def cells(name):
        return np.argwhere(ASKED[name](LAND).mask).tolist()

    assert cells("route") == sorted(ASKED["route"](LAND).path.tolist())
    for name in ("bridge", "cut", "pinch"):
        assert cells(name) == sorted(ASKED[name](LAND).cells.tolist())
    assert cells("patches") == np.argwhere(LAND == 1).tolist()
    assert cells("distance") == np.argwhere(lb.distance(LAND, (0, 0)).cost <= 1).tolist()
    assert lb.patches(LAND, min_patch=3).sizes.tolist() == [5, 3]


@each_question
def test_a_pickle_keeps_all_but_the_input(ask):
    answer, grid = ask(opened(LAND)), opened(LAND)
    pickled = pickle.dumps(ask(grid))
    grid.values[:] = 0
    copy = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert copy.mask.identical(answer.mask) and copy.mask.rio.crs == 32617
    assert copy.__geo_interface__ == answer.__geo_interface__
    assert (repr(copy), copy.summary(), copy.as_dict()) == (repr(answer), answer.summary(), answer.as_dict())
    assert np.array_equal(drawn(copy)[1], drawn(answer)[1])


def test_a_pickle_keeps_the_grids_that_are_made_on_demand():
    patches, survey = pickle.loads(pickle.dumps([lb.patches([[1, 0, 1]]), lb.terrain([[1, 0]])]))
    assert (patches.labels.tolist(), patches.sizes.tolist(), survey.cost.tolist()) == ([[1, 0, 2]], [1, 1], [[0, 1]])


@each_question
def test_features_are_those_of_the_file(ask, tmp_path):
    answer = ask(opened(LAND))
    answer.save(tmp_path / "answer.geojson")
    ours = geopandas.GeoDataFrame.from_features(answer, crs=4326)
    assert len(ours) and ours.geometry.geom_equals(geopandas.read_file(tmp_path / "answer.geojson").geometry).all()


def test_a_grid_with_no_place_gives_no_features():
    for answer in (lb.bridge(LAND), pickle.loads(pickle.dumps(lb.bridge(LAND)))):
        assert not hasattr(answer, "__geo_interface__")
        with pytest.raises(ValueError, match="no georeferencing"):
            _ = answer.__geo_interface__


@pytest.mark.parametrize(
    ("grid", "cell", "point"),
    [
        (lambda: LAND, (2, 1), (1, 2)),
        (lambda: opened(LAND), (2, 1), UTM * (1.5, 2.5)),
        (lambda: opened(LAND)[::-1].T, (1, 1), UTM * (1.5, 2.5)),
        (lambda: opened(LAND, ROTATED), (2, 1), ROTATED * (1.5, 2.5)),
    ],
)
def test_a_plot_has_the_answer_at_its_coordinates(grid, cell, point):
    mask = np.zeros(grid().shape, bool)
    mask[cell] = True
    answer = lb.bridge(grid(), barrier=(np.asarray(grid()) == 0) & ~mask)
    ax, pixels = drawn(answer)
    x, y = ax.transData.transform(point).astype(int)
    assert answer.cells.tolist() == [list(cell)]
    assert pixels[-y, x].tolist() == [0xE0, 0x3C, 0, 255]
    assert ax.yaxis_inverted() == (grid() is LAND) and not ax.xaxis_inverted()


def test_a_plot_has_a_legend_a_colour_bar_and_names_as_text():
    den = geopandas.GeoDataFrame(
        {"name": ["$^$"]}, geometry=geopandas.points_from_xy([500_015], [3_999_990], crs=32617)
    )
    answer = lb.distance(opened(LAND), den, name_field="name")
    ax, _ = drawn(answer)
    assert [text.get_text() for text in ax.texts] == ["$^$"]
    assert "barrier" in [text.get_text() for text in ax.get_legend().get_texts()]
    assert ax.child_axes[0].get_ylim() == pytest.approx((0, answer.max))
    ax, _ = drawn(answer, legend=False)
    assert ax.get_legend() is None and not ax.child_axes


def test_a_repr_shows_figures_and_the_sizes_of_arrays():
    assert repr(lb.route([[1, 0]], (0, 0), (0, 1))) == "Route(cost=1.0, path=[[0, 0], [0, 1]], jumps=0)"
    assert repr(lb.route(np.ones((1, 2000)), (0, 0), (0, 1999))) == "Route(cost=0.0, path=<2,000 × 2 int64>, jumps=0)"


def test_a_lesson_can_be_pickled_and_plotted():
    lesson = lb.explain("route", LAND, (0, 0), (2, 5))
    copy = pickle.loads(pickle.dumps(lesson))
    assert (str(copy), copy._repr_html_()) == (str(lesson), lesson._repr_html_())
    assert np.array_equal(drawn(copy)[1], drawn(lesson.answer)[1])
    assert len(repr(lesson)) <= 300


FUNCTIONS = [one for one in map(vars(lb).get, lb.__all__) if inspect.isfunction(one) or one is lb.Terrain]


@pytest.mark.parametrize("function", [one for one in FUNCTIONS if not one.__name__.startswith("min_")])
def test_help_has_a_line_for_each_keyword(function):
    keywords = set(inspect.signature(function).parameters) - {"grid", "path"}
    assert keywords and keywords - set(re.findall(r"^(\w+): \S+ \S+", inspect.getdoc(function), re.M)) == set()
