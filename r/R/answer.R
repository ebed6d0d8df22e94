# An answer: the command's JSON keys, and the files that it wrote as R's own objects.

new_answer <- function(question, done, files) {
  answer <- jsonlite::parse_json(done$printed, simplifyVector = TRUE)
  answer$solved <- done$solved
  answer[names(files)] <- lapply(files, read_output)
  structure(answer, class = "landbridge_answer", question = question[c("name", "figures")], layers = names(files))
}

read_output <- function(path) {
  if (endsWith(path, ".tif")) return(terra::rast(path))
  on.exit(unlink(path))
  # A network's file has its links first, and then its nodes.
  if (endsWith(path, ".gpkg")) return(sf::st_read(path, sf::st_layers(path)$name[1], quiet = TRUE))
  as.matrix(utils::read.csv(path, row.names = 1, check.names = FALSE, encoding = "UTF-8"))
}

print.landbridge_answer <- function(x, ...) {
  question <- attr(x, "question")
  cat("landbridge ", question$name, if (!x$solved) ": no complete solution", "\n", sep = "")
  for (figure in question$figures) {
    value <- x[[figure$key]]
    if (!is.null(value)) cat("  $", figure$key, ": ", format(value, big.mark = ","), "\n", sep = "")
  }
  for (name in attr(x, "layers")) cat("  $", name, ": <", class(x[[name]])[1], ">\n", sep = "")
  invisible(x)
}
