# R's values as the command's words. Rasters, features and tables are written to files in `folder`.

flag_words <- function(flag, value, folder) {
  name <- paste0("--", flag$name)
  takes <- unlist(flag$takes)
  if (takes[1] == "switch") {
    if (!isTRUE(value) && !isFALSE(value)) stop(reword(name), " is TRUE or FALSE", call. = FALSE)
    return(if (value) name)
  }
  parts <- parts_of(value)
  # Several uses of a flag with two values are a list of lists.
  if (length(takes) > 1 && all(vapply(parts, is_plain_list, TRUE))) parts <- do.call(c, parts)
  if (length(parts) %% length(takes) != 0 || (length(parts) != length(takes) && !flag$repeats)) {
    stop(sprintf("%s takes %d value(s), and was given %d", reword(name), length(takes), length(parts)), call. = FALSE)
  }
  words <- unlist(Map(\(part, kind) word(part, kind, name, folder), parts, takes), use.names = FALSE)
  if (length(takes) == 1) paste0(name, "=", words, recycle0 = TRUE) else c(rbind(name, matrix(words, length(takes))))
}

is_plain_list <- function(value) is.list(value) && !is.object(value)

parts_of <- function(value) {
  if (is.factor(value)) value <- as.character(value)
  if (is.object(value)) list(value) else as.list(value)
}

word <- function(value, kind, name, folder) {
  if (inherits(value, "SpatRaster")) {
    raster_file(value, folder)
  } else if (inherits(value, c("sf", "sfc", "SpatVector"))) {
    features_file(value, folder)
  } else if (inherits(value, c("SpatExtent", "bbox"))) {
    paste(number(unclass(sf::st_bbox(value))), collapse = ",")
  } else if (is.data.frame(value)) {
    table_file(value, folder)
  } else if (!is.atomic(value) || length(value) != 1 || is.na(value) || (kind == "place" && !is.character(value))) {
    hint <- if (kind == "place") "; a place is features, a raster, or text like \"xy:X,Y\" or \"patch:1\""
    stop(reword(name), " cannot take that value", hint, call. = FALSE)
  } else if (is.numeric(value)) {
    number(value)
  } else if (is.logical(value)) {
    if (value) "yes" else "no"
  } else if (kind == "text") {
    value
  } else {
    path.expand(value)
  }
}

# The shortest of these that reads back as the same number.
number <- function(value) {
  short <- sprintf("%.15g", value)
  ifelse(as.numeric(short) == value, short, sprintf("%.17g", value))
}

# A SpatRaster is always copied, since its window, CRS and nodata may differ from its file's.
raster_file <- function(x, folder) {
  if (is.character(x) && length(x) == 1) return(path.expand(x))
  if (!inherits(x, "SpatRaster")) stop("the raster is a SpatRaster or the path of a file", call. = FALSE)
  path <- tempfile("raster", folder, ".tif")
  # Only bytes can keep a colour table, and GDAL would warn.
  for (layer in which(terra::has.colors(x))) terra::coltab(x, layer = layer) <- NULL
  is_whole <- all(terra::is.int(x) | terra::is.bool(x)) && !any(terra::datatype(x) %in% c("INT4U", "INT8S", "INT8U"))
  terra::writeRaster(x, path, datatype = if (is_whole) "INT4S" else "FLT8S")
  path
}

features_file <- function(features, folder) {
  path <- tempfile("features", folder, ".gpkg")
  # A column named fid may hold a value twice, which a GeoPackage's key may not.
  sf::st_write(sf::st_as_sf(features), path, layer_options = "FID=landbridge_fid", quiet = TRUE)
  path
}

table_file <- function(table, folder) {
  path <- tempfile("table", folder, ".csv")
  utils::write.csv(table, path, row.names = FALSE, na = "", fileEncoding = "UTF-8")
  path
}
