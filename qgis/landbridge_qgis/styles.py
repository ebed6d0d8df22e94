"""How results are drawn when QGIS loads them."""

from qgis.core import (
    QgsClassificationPrettyBreaks,
    QgsColorRampShader,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsGraduatedSymbolRenderer,
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsProperty,
    QgsRasterLayer,
    QgsRasterShader,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsSymbolLayer,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtGui import QColor

ANSWER = "#d7301f"
# Features are graded by the first of these fields that they have, from its lowest value to its highest.
GRADES = {
    "stage": ("#a50026", "#fdae61"),
    "d_pc": ("#c7e9c0", "#00441b"),
    "d_iic": ("#c7e9c0", "#00441b"),
    "centrality": ("#fdae61", "#a50026"),
    "cut_off": ("#fdae61", "#a50026"),
}
CLASSES = 5
SURFACE = ("#440154", "#21918c", "#fde725")
SAMPLED_CELLS = 250_000

# QGIS keeps no reference to a post-processor's Python object.
_waiting: list["_Styler"] = []


def apply_when_loaded(path: str, context: QgsProcessingContext, *, low_is_best: bool) -> None:
    """Styles the layer at this path, if QGIS is to load it. A raster's best cells are its brightest."""
    if context.willLoadLayerOnCompletion(path):
        _waiting.append(_Styler(SURFACE[::-1] if low_is_best else SURFACE))
        context.layerToLoadOnCompletionDetails(path).setPostProcessor(_waiting[-1])


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, surface: tuple[str, ...]) -> None:
        super().__init__()
        self.surface = surface

    def postProcessLayer(self, layer: QgsMapLayer, _: QgsProcessingContext, __: QgsProcessingFeedback) -> None:
        if isinstance(layer, QgsRasterLayer):
            _style_raster(layer, self.surface)
        elif layer.isSpatial():
            _style_features(layer)
        layer.triggerRepaint()


def _style_features(layer: QgsVectorLayer) -> None:
    symbol = QgsSymbol.defaultSymbol(layer.geometryType())
    symbol.setColor(QColor(ANSWER))
    drawing = symbol.symbolLayer(0)
    if layer.geometryType() == QgsWkbTypes.LineGeometry:
        symbol.setWidth(0.8)
    else:
        # Corridors and cuts are a few cells wide, and would otherwise be all black outline.
        drawing.setDataDefinedProperty(QgsSymbolLayer.PropertyStrokeColor, QgsProperty.fromExpression("@symbol_color"))
    fields = layer.fields().names()
    graded = next((name for name in GRADES if name in fields and layer.maximumValue(fields.index(name))), None)
    if graded:
        renderer = QgsGraduatedSymbolRenderer(graded)
        renderer.setSourceSymbol(symbol)
        renderer.setClassificationMethod(QgsClassificationPrettyBreaks())
        renderer.updateClasses(layer, CLASSES)
        renderer.updateColorRamp(QgsGradientColorRamp(*map(QColor, GRADES[graded])))
        layer.setRenderer(renderer)
        return
    if "patch" in fields:
        # Neighbouring numbers get far-apart hues, from green to violet, since red is for answers.
        by_number = QgsProperty.fromExpression('color_hsv(80 + ("patch" * 76) % 200, 40, 75)')
        for part in (QgsSymbolLayer.PropertyFillColor, QgsSymbolLayer.PropertyStrokeColor):
            drawing.setDataDefinedProperty(part, by_number)
    layer.setRenderer(QgsSingleSymbolRenderer(symbol))


def _style_raster(layer: QgsRasterLayer, surface: tuple[str, ...]) -> None:
    provider = layer.dataProvider()
    # A few cells, such as where current enters, are often far above the rest.
    low, high = provider.cumulativeCut(1, 0.0, 0.99, layer.extent(), SAMPLED_CELLS)
    if not high > low:
        whole = provider.bandStatistics(1)
        low, high = whole.minimumValue, whole.maximumValue
    first, middle, last = map(QColor, surface)
    colours = QgsColorRampShader(low, high, QgsGradientColorRamp(first, last, False, [QgsGradientStop(0.5, middle)]))
    colours.classifyColorRamp()
    shader = QgsRasterShader()
    shader.setRasterShaderFunction(colours)
    renderer = QgsSingleBandPseudoColorRenderer(provider, 1, shader)
    renderer.setClassificationMin(low)
    renderer.setClassificationMax(high)
    layer.setRenderer(renderer)
