`%||%` <- function(x, otherwise) if (is.null(x)) otherwise else x

# The library takes a list of names as one string.
joined <- function(names) if (is.character(names)) paste(names, collapse = ", ") else names

utf8_text <- function(bytes) {
  text <- rawToChar(bytes)
  Encoding(text) <- "UTF-8"
  text
}

new_data_frame <- function(columns) {
  structure(columns, class = "data.frame", row.names = .set_row_names(length(columns[[1]])))
}

# The variable that each element, such as "beta[2]", belongs to.
variable_of <- function(elements) sub("\\[[0-9,]*\\]", "", elements)

# The positions among `elements` of some variables or elements, in the order that they are named.
positions_of <- function(names, elements) {
  by_variable <- split(seq_along(elements), variable_of(elements))
  positions <- as.list(match(gsub(" ", "", names, fixed = TRUE), elements))
  whole <- is.na(positions)
  positions[whole] <- by_variable[match(names[whole], names(by_variable))]
  unknown <- names[lengths(positions) == 0]
  if (length(unknown) > 0) {
    raise(
      "argument", "There is no variable or element \"", unknown[1], "\". The variables are ",
      toString(unique(variable_of(elements)), width = 200), "."
    )
  }
  stats::setNames(positions, names)
}

# R only warns of a file that it could not write in full.
write_file <- function(bytes, path) {
  force(bytes)
  if (!is.character(path) || !isTRUE(nzchar(path))) raise("argument", "A file needs one path.")
  trouble <- NULL
  note <- function(condition) {
    trouble <<- c(trouble, conditionMessage(condition))
    tryInvokeRestart("muffleWarning")
  }
  write <- function() {
    connection <- file(path, "wb", raw = TRUE)
    on.exit(close(connection))
    writeBin(bytes, connection)
  }
  withCallingHandlers(tryCatch(write(), error = note), warning = note)
  if (!is.null(trouble)) raise("file", "\"", path, "\" could not be written: ", trouble[1])
}
