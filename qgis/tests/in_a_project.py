"""What only a project has: layers, selections, dialogs and models. QGIS's own Python runs this."""

import inspect
import os
import unittest
from pathlib import Path
from unittest.mock import Mock

import numpy as np
from osgeo import gdal
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsGeometry,
    QgsLayerTreeModel,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProject,
    QgsRasterLayer,
    QgsRasterRange,
    QgsVectorLayer,
)
from qgis.gui import QgisInterface, QgsLayerTreeView, QgsMapCanvas
from qgis.PyQt.QtWidgets import QMainWindow
from qgis.testing import start_app

import qgis.utils  # isort: skip

APP = start_app()
qgis.utils.iface = Mock(spec=QgisInterface)
qgis.utils.iface.mainWindow.return_value = QMainWindow()
qgis.utils.iface.mapCanvas.return_value = QgsMapCanvas()
qgis.utils.iface.layerTreeView.return_value = QgsLayerTreeView()
qgis.utils.iface.layerTreeView().setModel(QgsLayerTreeModel(QgsProject.instance().layerTreeRoot(), APP))
qgis.utils.iface.activeLayer.return_value = qgis.utils.iface.browserModel.return_value = None

import landbridge_qgis  # noqa: E402
import processing  # noqa: E402
from processing.core.Processing import Processing  # noqa: E402
from processing.gui.AlgorithmDialog import AlgorithmDialog  # noqa: E402
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog  # noqa: E402

Processing.initialize()
PLUGIN = landbridge_qgis.classFactory(None)
PLUGIN.initGui()
PROJECT = QgsProject.instance()
STRAIT = [[1, 0, 0, 1], [0, 0, 0, 0]]
TEMPORARY = {"OUTPUT": "TEMPORARY_OUTPUT"}


def raster(values, name="strait.img", driver="HFA", nodata=None):
    """Cells of 10 m, with the top left corner at (500000, 4000000)."""
    values = np.asarray(values, np.int16)
    grid = gdal.GetDriverByName("MEM").Create("", *values.shape[::-1], 1, gdal.GDT_Int16)
    grid.SetGeoTransform([500_000, 10, 0, 4_000_000, 0, -10])
    grid.SetProjection(QgsCoordinateReferenceSystem("EPSG:32617").toWkt())
    grid.GetRasterBand(1).WriteRaster(0, 0, *values.shape[::-1], values.tobytes())
    if nodata is not None:
        grid.GetRasterBand(1).SetNoDataValue(nodata)
    gdal.GetDriverByName(driver).CreateCopy(name, grid)
    return PROJECT.addMapLayer(QgsRasterLayer(str(Path(name).resolve()), Path(name).stem))


def rows(form, name, *features):
    layer = QgsVectorLayer(form, name, "memory")
    for geometry, *values in features:
        feature = QgsFeature(layer.fields())
        feature.setGeometry(QgsGeometry.fromWkt(geometry))
        feature.setAttributes(values)
        layer.dataProvider().addFeature(feature)
    return PROJECT.addMapLayer(layer)


def points(name, *cells):
    features = [(f"POINT({500_005 + 10 * col} {3_999_995 - 10 * row})", 1) for row, col in cells]
    return rows("Point?crs=EPSG:32617&field=fid:integer", name, *features)


def run(question, feedback=None, **given):
    return processing.run(f"landbridge:{question}", TEMPORARY | given, feedback=feedback)


def algorithm(question):
    return APP.processingRegistry().createAlgorithmById(f"landbridge:{question}")


class InAProject(unittest.TestCase):
    def setUp(self):
        PROJECT.clear()

    def test_a_raster_in_a_format_that_only_qgis_reads(self):
        self.assertEqual(run("bridge", INPUT=raster(STRAIT))["COST"], 2)

    def test_nodata_and_a_crs_that_the_project_sets(self):
        layer = raster([[1, 0, 7, 1], [0, 0, 0, 0]], "own.tif", "GTiff")
        self.assertEqual(run("bridge", INPUT=layer, LAND="1")["COST"], 2)
        layer.dataProvider().setUserNoDataValue(1, [QgsRasterRange(7, 7)])
        layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32618"))
        results = run("bridge", INPUT=layer, LAND="1")
        self.assertEqual(results["COST"], 4)
        self.assertEqual(QgsVectorLayer(results["OUTPUT"]).crs().authid(), "EPSG:32618")

    def test_nodata_that_the_project_turns_off(self):
        layer = raster([[1, 0, 1]], "zero.tif", "GTiff", nodata=0)
        self.assertFalse(run("bridge", INPUT=layer)["COST"])
        layer.dataProvider().setUseSourceNoDataValue(1, False)
        self.assertEqual(run("bridge", INPUT=layer)["COST"], 1)

    def test_selected_features(self):
        dens = points("dens", (0, 0), (0, 3), (1, 3))
        self.assertEqual(run("bridge", INPUT=raster(STRAIT), AT_LAYER=dens)["COST"], 3)
        dens.selectByIds([1, 2])
        selected = QgsProcessingFeatureSourceDefinition(dens.id(), selectedFeaturesOnly=True)
        self.assertEqual(run("bridge", INPUT="strait", AT_LAYER=selected)["COST"], 2)

    def test_points_clicked_in_another_crs(self):
        # 81° W is the zone's meridian, and this latitude lies 3,999,995 m north.
        clicked = "-80.99995,36.144673 [EPSG:4326]"
        self.assertEqual(run("route", INPUT=raster(STRAIT), FROM_POINT=clicked, TO="patch:2")["COST"], 2)
        self.assertEqual(run("route", INPUT="strait", FROM=clicked, TO="1,3")["COST"], 3)
        with self.assertRaisesRegex(QgsProcessingException, "From takes one value, and was given 2"):
            run("route", INPUT="strait", FROM="0,0", FROM_POINT=clicked, TO="1,3")

    def test_layers_to_burn_a_table_and_an_extent(self):
        points("wall", (0, 1))
        self.assertEqual(run("bridge", INPUT=raster(STRAIT), BURN=["wall", "barrier"])["COST"], 4)
        prices = rows("None?field=value:integer&field=cost:double", "prices", ("", 0, 2.5), ("", 1, 1))
        self.assertEqual(run("bridge", INPUT="strait", LAND="1", COST_TABLE_LAYER=prices)["COST"], 5)
        west = "500000,500020,3999980,4000000 [EPSG:32617]"
        self.assertEqual(run("patches", INPUT="strait", CLIP_EXTENT=west)["PATCHES"], 1)

    def test_costs_from_the_input_itself(self):
        self.assertEqual(run("route", INPUT=raster([[2, 3, 4]]), COSTS="self", FROM="0,0", TO="0,2")["COST"], 9)

    def test_notes_and_no_solution_are_warnings(self):
        feedback = QgsProcessingFeedback()
        results = run("route", feedback, INPUT=raster([[1, -1, 1]]), FROM="0,0", TO="0,2", JUMP_RANGE=3)
        self.assertFalse(results["COST"])
        self.assertIn("“Jump range” has no effect", feedback.textLog())
        self.assertIn("no complete solution", feedback.textLog())

    def test_progress_shows_and_a_cancel_leaves_nothing(self):
        feedback, folder = QgsProcessingFeedback(), Path("cancelled")
        feedback.progressChanged.connect(lambda percent: percent > 0 and feedback.cancel())
        folder.mkdir()
        given = {"INPUT": raster(np.ones((1000, 1000))), "COSTS": "self", "RADIUS": "50"}
        given["OUTPUT"] = str(folder / "current.tif")
        self.assertEqual(algorithm("current").run(given, QgsProcessingContext(), feedback), ({}, True))
        self.assertTrue(feedback.isCanceled())
        self.assertEqual(list(folder.iterdir()), [])

    def test_results_load_with_names_and_styles(self):
        given = TEMPORARY | {"INPUT": raster(STRAIT), "NODES": "TEMPORARY_OUTPUT", "OUTPUT_RASTER": "TEMPORARY_OUTPUT"}
        processing.runAndLoadResults("landbridge:network", given)
        drawn = {layer.name(): layer.renderer().type() for layer in PROJECT.mapLayers().values()}
        self.assertEqual(drawn["Network"], "graduatedSymbol")
        self.assertEqual(drawn["Nodes"], "graduatedSymbol")
        self.assertEqual(drawn["Network, as a raster"], "singlebandpseudocolor")

    def test_an_untouched_dialog_adds_no_flag(self):
        raster(STRAIT)
        dialog, feedback = AlgorithmDialog(algorithm("bridge")), QgsProcessingFeedback()
        given = dialog.createProcessingParameters() | TEMPORARY
        self.assertEqual(processing.run("landbridge:bridge", given, feedback=feedback)["COST"], 2)
        self.assertRegex(feedback.textLog(), r"landbridge bridge \S+ --output=\S+\n")

    def test_a_row_of_a_batch(self):
        raster(STRAIT)
        dialog = BatchAlgorithmDialog(algorithm("bridge"))
        panel = dialog.mainWidget()
        for wrapper in panel.wrappers[0]:
            if wrapper and wrapper.parameterDefinition().name() == "INPUT":
                wrapper.setParameterValue("strait", panel.processing_context)
        panel.tblParameters.cellWidget(1, panel.parameter_to_column["OUTPUT"]).setValue("batch.gpkg")
        takes_context = "context" in inspect.signature(panel.parametersForRow).parameters
        given, is_valid = panel.parametersForRow(0, *[panel.processing_context] * takes_context)
        self.assertTrue(is_valid)
        self.assertEqual(processing.run("landbridge:bridge", given)["COST"], 2)

    def test_a_model_passes_one_answer_to_the_next(self):
        source, model = QgsProcessingModelChildParameterSource, QgsProcessingModelAlgorithm()
        layer = source.fromStaticValue(raster(STRAIT).id())
        ends = {"FROM": source.fromStaticValue("0,0"), "TO": source.fromStaticValue("0,3")}
        wall = {"BARRIER_FILE_LAYER": source.fromChildOutput("bridge", "OUTPUT")}
        for question, given in [("bridge", {}), ("route", ends | wall)]:
            child = QgsProcessingModelChildAlgorithm(f"landbridge:{question}")
            child.setChildId(question)
            for name, value in (given | {"INPUT": layer}).items():
                child.addParameterSources(name, [value])
            model.addChildAlgorithm(child)
        self.assertEqual(processing.run(model, {})["CHILD_RESULTS"]["route"]["COST"], 4)


# QGIS can crash as Python tears it down.
os._exit(not unittest.main(exit=False).result.wasSuccessful())
