#' Read data from JSON or CSV
#'
#' Reads data files as the `mixwell` command does, for [mw_stan()].
#'
#' @param sources Each is `"FILE.json"` in CmdStan's format, `"FILE.csv"` for its columns by their
#'   headers, or `"name=FILE:COLUMNS"` for a vector or a matrix, as in `"X=trial.csv:age,dose"`.
#' @return A named list of numeric vectors and arrays. An entry that is not all numbers is left
#'   out, with a warning.
#' @export
#' @examples
#' file <- tempfile(fileext = ".json")
#' writeLines('{"N": 2, "X": [[11, 12, 13], [21, 22, 23]]}', file)
#' mw_read_data(file)
#' unlink(file)
mw_read_data <- function(sources) {
  arrays <- .Call(C_data_read, path.expand(sources))
  faulty <- vapply(arrays, is.character, NA)
  for (i in which(faulty)) caution("data", arrays[[i]], names(arrays)[i])
  arrays[!faulty]
}

# Each entry becomes a double array, or else the reason that it cannot.
as_arrays <- function(data) {
  if (is.environment(data)) data <- as.list(data)
  if (!is.null(data) && !is.list(data)) {
    raise("argument", "`data` must be a list or a data frame. For files, see mw_read_data().")
  }
  data <- as.list(require_names(data, "The entries of `data`"))
  Map(function(x, name) without_na(as_array(x, name), name), data, names(data))
}

as_array <- function(x, name) {
  if (is.data.frame(x)) {
    columns <- Map(as_array, x, paste0(name, "$", names(x)))
    return(Find(is.character, columns) %||% do.call(cbind, unname(columns)) %||% double())
  }
  if (is.list(x) && all(oldClass(x) == "AsIs")) {
    return(stacked(Map(as_array, x, sprintf("%s[[%d]]", name, seq_along(x))), name))
  }
  if (!any(is.numeric(x), is.logical(x), is.factor(x), is.null(x))) {
    return(paste0("`", name, "` is of class ", class(x)[1], ". Make it numeric, or a factor."))
  }
  if (is.double(x) && !is.object(x)) x else structure(as.double(x), dim = dim(x))
}

stacked <- function(items, name) {
  fault <- Find(is.character, items)
  if (!is.null(fault) || length(items) == 0) {
    return(fault %||% double())
  }
  sizes <- lapply(items, sizes_of)
  other <- Position(function(size) !identical(size, sizes[[1]]), sizes)
  if (!is.na(other)) {
    return(sprintf("`%s` is ragged: %s[[%d]] has another shape than the first.", name, name, other))
  }
  by_item <- matrix(unlist(items, use.names = FALSE), nrow = length(items), byrow = TRUE)
  array(by_item, c(length(items), sizes[[1]]))
}

sizes_of <- function(x) unname(dim(x)) %||% if (length(x) != 1) length(x) else integer()

# To the library, R's NA would be just another NaN.
without_na <- function(x, name) {
  first <- if (is.double(x) && anyNA(x)) match(TRUE, is.na(x) & !is.nan(x)) else NA
  if (is.na(first)) {
    return(x)
  }
  sizes <- sizes_of(x)
  index <- if (length(sizes) > 0) paste0("[", paste(arrayInd(first, sizes), collapse = ","), "]")
  paste0(name, index, " is NA. Remove it or fill it in, or model it as a parameter.")
}

# An entry that cannot be converted matters only if the model asks for it. The library finds that
# out: such an entry is given twice, which is an error, with its name, only if the model uses it.
with_data <- function(arrays, use) {
  faulty <- vapply(arrays, is.character, NA)
  stand_ins <- lapply(arrays[faulty], function(fault) double())
  given <- c(arrays[!faulty], stand_ins, stand_ins)
  withCallingHandlers(
    with_handle(.Call(C_data_new, given, lapply(given, sizes_of)), use),
    mixwell_error_data = function(error) explain_fault(conditionMessage(error), arrays[faulty])
  )
}

explain_fault <- function(message, faults) {
  for (name in names(faults)) {
    if (grepl(paste0("\"", name, "\""), message, fixed = TRUE)) {
      raise("data", "The data cannot be used: ", faults[[name]])
    }
  }
}

# A parameter's value. The library sees only its length, so it would take a transposed matrix.
as_parameter <- function(x, name, declared) {
  value <- as_array(x, name)
  if (is.character(value)) raise("argument", "A value cannot be used: ", value)
  long <- function(sizes) as.integer(sizes[sizes != 1])
  given <- long(dim(value))
  if (!is.null(declared) && length(given) > 1 && !identical(given, long(declared))) {
    raise(
      "argument", "`", name, "` has the sizes (", toString(declared), "), but its value has (",
      toString(dim(value)), ")."
    )
  }
  value
}
