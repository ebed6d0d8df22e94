# Finding and running the landbridge command.

NO_SOLUTION <- 1
descriptions <- new.env()

command_path <- function() {
  unname(Sys.which(path.expand(getOption("landbridge.command", "landbridge"))))
}

lb_available <- function() nzchar(command_path())

# A question, with its flags by the names of their arguments.
describe <- function(name) {
  path <- paste0("at ", command_path())
  if (is.null(descriptions[[path]])) {
    descriptions[[path]] <- jsonlite::parse_json(run("describe")$printed)$questions
  }
  question <- Find(\(question) identical(question$name, name), descriptions[[path]])
  if (is.null(question)) stop(sprintf("landbridge has no question %s", name), call. = FALSE)
  names(question$flags) <- vapply(question$flags, \(flag) chartr("-", "_", flag$name), "")
  question$flags$json <- NULL
  question
}

# Notes become warnings, and bad input an error.
run <- function(words) {
  if (!lb_available()) {
    stop("the landbridge command is not on the PATH; set options(landbridge.command = \"its path\")", call. = FALSE)
  }
  printed <- tempfile()
  on.exit(unlink(printed))
  done <- processx::run(command_path(), words, error_on_status = FALSE, stdout = printed, encoding = "UTF-8")
  said <- strsplit(done$stderr, "\n", fixed = TRUE)[[1]]
  is_note <- startsWith(said, "landbridge: note: ")
  for (note in said[is_note]) warning(reword(sub("^landbridge: note: ", "", note)), call. = FALSE)
  if (!done$status %in% c(0, NO_SOLUTION)) {
    complaint <- sub("^(landbridge|error): ", "", paste(said[!is_note], collapse = "\n"))
    stop(reword(sub("\n\n(Usage:|For more information).*", "", complaint)), call. = FALSE)
  }
  list(printed = paste(readLines(printed, encoding = "UTF-8"), collapse = "\n"), solved = done$status == 0)
}

# The command's words, with flags named as arguments.
reword <- function(text) {
  flags <- gregexpr("(?<![\\w-])--[a-z][a-z-]*", text, perl = TRUE)
  regmatches(text, flags) <- lapply(regmatches(text, flags), \(flag) sprintf("`%s`", chartr("-", "_", substring(flag, 3))))
  text
}
