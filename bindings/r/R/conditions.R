new_condition <- function(type, kind, message, ...) {
  family <- paste0("mixwell_", type)
  structure(
    list(message = message, call = NULL, ...),
    class = c(paste0(family, "_", kind), family, type, "condition")
  )
}

# The compiled code raises its errors through this too.
raise <- function(kind, ...) stop(new_condition("error", kind, paste0(...)))

caution <- function(kind, message, variable = "") {
  warning(new_condition("warning", kind, message, variable = variable))
}

require_class <- function(x, class, name, maker) {
  if (!inherits(x, class)) raise("argument", "`", name, "` must come from ", maker, ".")
  x
}

require_names <- function(x, what) {
  if (length(x) > 0 && (is.null(names(x)) || anyNA(names(x)) || !all(nzchar(names(x))))) {
    raise("argument", what, " must all have names.")
  }
  x
}

as_flag <- function(x) {
  if (!isTRUE(x) && !isFALSE(x)) {
    raise("argument", "`", deparse(substitute(x)), "` must be TRUE or FALSE.")
  }
  x
}
