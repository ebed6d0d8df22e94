"""The plugin, and its Processing provider."""

from qgis.core import QgsApplication, QgsProcessingProvider

from . import command
from .algorithm import Algorithm


class Provider(QgsProcessingProvider):
    """One algorithm for each question that the command describes."""

    def id(self) -> str:
        return "landbridge"

    def name(self) -> str:
        return "landbridge"

    def loadAlgorithms(self) -> None:
        for question in command.questions():
            self.addAlgorithm(Algorithm(question))

    def supportsNonFileBasedOutput(self) -> bool:
        return False

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return ["gpkg", "geojson", "csv"]

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif", "asc"]


class Plugin:
    """Adds the provider, in the desktop program and in qgis_process."""

    def initProcessing(self) -> None:
        self.provider = Provider()
        QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        QgsApplication.processingRegistry().removeProvider(self.provider)
