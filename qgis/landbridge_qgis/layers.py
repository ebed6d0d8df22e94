"""Layers of any format that QGIS reads, as files that the command reads."""

from pathlib import Path

from osgeo import gdal
from qgis.core import (
    QgsFeatureRequest,
    QgsFeatureSink,
    QgsFeatureSource,
    QgsFields,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingUtils,
    QgsRasterFileWriter,
    QgsRasterLayer,
    QgsRasterNuller,
    QgsRasterPipe,
    QgsVectorFileWriter,
    QgsWkbTypes,
)

UNREAD_COMPRESSIONS = ("CCITT", "LZMA", "JXL", "JP2000")


def raster_file(layer: QgsRasterLayer, context: QgsProcessingContext) -> str:
    """The layer's own GeoTIFF, if that says all that the project does; otherwise a copy."""
    provider, bands = layer.dataProvider(), range(1, layer.bandCount() + 1)
    added = {band: ranges for band in bands if (ranges := provider.userNoDataValues(band))}
    dropped = {
        band for band in bands if provider.sourceHasNoDataValue(band) and not provider.useSourceNoDataValue(band)
    }
    if _is_readable_geotiff(layer) and layer.crs() == provider.crs() and not added and not dropped:
        return str(layer.source())
    if dropped & added.keys():
        # QGIS would write the added nodata as the file's own value.
        raise QgsProcessingException(f"The layer {layer.name()} swaps its nodata value for another; export it first")

    pipe, nuller = QgsRasterPipe(), QgsRasterNuller()
    for band, ranges in added.items():
        nuller.setNoData(band, ranges)
    pipe.set(provider.clone())
    pipe.insert(1, nuller)
    path, grid = _temporary(layer.name(), "tif"), (provider.xSize(), provider.ySize(), provider.extent(), layer.crs())
    if QgsRasterFileWriter(path).writeRaster(pipe, *grid, context.transformContext()) != QgsRasterFileWriter.NoError:
        raise QgsProcessingException(f"The layer {layer.name()} cannot be copied as a grid of values")
    for band in dropped:
        copy = gdal.Open(path, gdal.GA_Update)
        copy.GetRasterBand(band).DeleteNoDataValue()
    return path


def features_file(source: QgsFeatureSource, context: QgsProcessingContext, extension: str = "gpkg") -> str:
    """A copy of the features, so that selections, filters, joins and unsaved edits all count."""
    path = _temporary(source.sourceName(), extension)
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = QgsVectorFileWriter.driverForExtension(extension)
    options.fileEncoding = "UTF-8"
    if extension == "gpkg":
        # A field named fid may hold a value twice, which a GeoPackage's key may not.
        options.layerOptions = ["FID=landbridge_fid", "SPATIAL_INDEX=NO"]
    shape = QgsWkbTypes.linearType(source.wkbType())
    writer = QgsVectorFileWriter.create(
        path, QgsFields(source.fields()), shape, source.sourceCrs(), context.transformContext(), options
    )
    for feature in source.getFeatures(QgsFeatureRequest()):
        if feature.hasGeometry():
            geometry = feature.geometry()
            geometry.convertToStraightSegment()
            feature.setGeometry(geometry)
        if not writer.addFeature(feature, QgsFeatureSink.FastInsert):
            raise QgsProcessingException(f"The layer {source.sourceName()} cannot be copied: {writer.errorMessage()}")
    # Only its destructor closes the file.
    del writer
    return path


def source_named(text: str, context: QgsProcessingContext) -> str:
    """A file for the project's layer of this name, with any filters after a bar. Other text stays as it is."""
    name, bar, filters = text.partition("|")
    layer = QgsProcessingUtils.mapLayerFromString(name, context, allowLoadingNewLayers=False)
    if layer is None or name not in (layer.name(), layer.id()):
        return text
    path = raster_file(layer, context) if isinstance(layer, QgsRasterLayer) else features_file(layer, context)
    return path + bar + filters


def _is_readable_geotiff(layer: QgsRasterLayer) -> bool:
    path = Path(layer.source())
    if layer.providerType() != "gdal" or path.suffix.lower() not in (".tif", ".tiff") or not path.is_file():
        return False
    compression = gdal.Open(str(path)).GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE") or ""
    return not compression.startswith(UNREAD_COMPRESSIONS)


def _temporary(name: str, extension: str) -> str:
    """It bears the layer's name, which messages and reports then show."""
    safe = "".join(letter if letter.isalnum() else "_" for letter in name)[:60] or "layer"
    return str(QgsProcessingUtils.generateTempFilename(f"{safe}.{extension}"))
