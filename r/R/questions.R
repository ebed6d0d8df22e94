# One function for each question. Their arguments follow from the command's description of itself.

lb_patches <- function(x, ..., raster = FALSE) ask("patches", x, list(...), raster)
lb_bridge <- function(x, ..., raster = FALSE) ask("bridge", x, list(...), raster)
lb_route <- function(x, ..., raster = FALSE) ask("route", x, list(...), raster)
lb_cut <- function(x, ..., raster = FALSE) ask("cut", x, list(...), raster)
lb_pinch <- function(x, ..., raster = FALSE) ask("pinch", x, list(...), raster)
lb_network <- function(x, ..., raster = FALSE) ask("network", x, list(...), raster)
lb_distance <- function(x, ...) ask("distance", x, list(...))
lb_corridor <- function(x, ...) ask("corridor", x, list(...))
lb_current <- function(x, ...) ask("current", x, list(...))
lb_terrain <- function(x, ...) ask("terrain", x, list(...))

lb_options <- function(question) {
  flags <- describe(question)$flags
  data.frame(argument = names(flags), meaning = vapply(flags, \(flag) reword(flag$help), ""), row.names = NULL)
}

ask <- function(name, x, arguments, raster = FALSE) {
  question <- describe(name)
  arguments <- Filter(Negate(is.null), arguments)
  check_names(arguments, question)
  inputs <- tempfile("landbridge")
  dir.create(inputs)
  on.exit(unlink(inputs, recursive = TRUE))

  # These stay for the session, since a SpatRaster reads its file when it is used.
  files <- list()
  if (question$answer == "features") files$features <- tempfile(fileext = ".gpkg")
  if (question$answer == "raster" || raster) files$raster <- tempfile(fileext = ".tif")
  words <- c(name, raster_file(x, inputs), paste0("--output=", files))
  for (at in seq_along(arguments)) {
    argument <- names(arguments)[at]
    flag <- question$flags[[argument]]
    value <- arguments[[at]]
    if (flag$takes[[1]] == "output" && is.logical(value)) {
      if (!isTRUE(value)) next
      value <- files[[argument]] <- tempfile(fileext = paste0(".", flag$extensions[[1]]))
    }
    words <- c(words, flag_words(flag, value, inputs))
  }
  new_answer(question, run(c(words, "--json")), files)
}

check_names <- function(arguments, question) {
  given <- names(arguments)
  if (length(arguments) > 0 && (is.null(given) || !all(nzchar(given)))) {
    stop("every argument after the raster needs a name", call. = FALSE)
  }
  unknown <- setdiff(given, names(question$flags))
  if (length(unknown) > 0) {
    stop(sprintf("%s has no argument %s; see lb_options(\"%1$s\")", question$name, unknown[1]), call. = FALSE)
  }
}
