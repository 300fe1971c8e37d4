#' Callbacks
#'
#' How Mixwell calls your R functions, and what they can do while they run.
#'
#' @section Arguments:
#' A callback names the parameters that it needs as its arguments, in any order, or takes them all
#' with `...`. Each arrives with its declared shape, as doubles, and inside its constraints. With
#' `flat = TRUE` it gets one plain vector instead: every element in the order of the declarations,
#' with the first index fastest. That is a little faster.
#'
#' @section Results:
#' A gradient, a proposal, a Gibbs draw or a set of derived quantities is a list by name, or one
#' vector of all the values in the order of their declarations. A gradient's list may leave out
#' parameters whose derivative is 0, and a proposal's list those that do not move.
#'
#' @param reason Why the point is rejected. Mixwell's errors and warnings quote it.
#' @return `mw_reject()` makes a value for a callback to return. From a log density it means zero
#'   density, as `-Inf` does. From a proposal or a Gibbs draw it means no move, and from a derived
#'   function it makes every quantity `NaN`.
#'
#'   `mw_chain()` is the index, from 1, of the chain that the running callback serves. It is `NA`
#'   outside a callback.
#' @name mw_callbacks
#' @examples
#' model <- mw_model("real x;", function(x) if (x > 1) mw_reject("too large") else -x^2 / 2)
#' model <- mw_derived(model, "int chain;", function() mw_chain())
#' summary(mw_sample(model, seed = 1, diagnose = FALSE), statistics = c("mean", "q95"))
NULL

#' @rdname mw_callbacks
#' @export
mw_reject <- function(reason = "") structure(as.character(reason), class = "mw_rejection")

#' @rdname mw_callbacks
#' @export
mw_chain <- function() .Call(C_call_chain)

# A slot is a named part of a flat array. src/slots.c reads it by position.
new_slot <- function(name, offset, sizes) {
  list(if (!is.null(name)) as.name(name), as.integer(c(offset, prod(sizes), sizes)))
}

# `variables` is a named list of sizes. Their slots follow one another, unless `offsets` are given.
slots_for <- function(variables, offsets = NULL) {
  counts <- vapply(variables, prod, 0)
  Map(new_slot, as.character(names(variables)), offsets %||% (cumsum(counts) - counts), variables)
}

input_slots <- function(f, name, variables, flat) {
  if (flat) {
    return(list(new_slot(NULL, 0, sum(vapply(variables, prod, 0)))))
  }
  arguments <- formals(args(f))
  required <- names(arguments)[vapply(arguments, identical, NA, substitute())]
  unknown <- setdiff(required, c(names(variables), "..."))
  if (length(unknown) > 0) {
    raise(
      "argument", "`", name, "` takes `", unknown[1], "`, which is not a parameter. Name its ",
      "arguments after the parameters, or pass `flat = TRUE` to get them as one vector."
    )
  }
  slots <- slots_for(variables)
  if (all(names(arguments) %in% names(variables))) {
    # R matches arguments faster by position than by name.
    return(lapply(slots[names(arguments)], function(slot) list(NULL, slot[[2]])))
  }
  if (!"..." %in% names(arguments)) {
    return(slots[names(variables) %in% names(arguments)])
  }
  require_exact_matching(names(arguments), names(variables), name)
  slots
}

# R would give a parameter `s` to an argument `scale` that comes before the dots.
require_exact_matching <- function(arguments, parameters, name) {
  for (argument in setdiff(arguments[seq_len(match("...", arguments) - 1)], parameters)) {
    taken <- Filter(function(other) startsWith(argument, other), setdiff(parameters, arguments))
    if (length(taken) > 0) {
      raise(
        "argument", "`", name, "` would get the parameter `", taken[1], "` as `", argument,
        "`. Put `", argument, "` after the dots."
      )
    }
  }
}

# What src/callbacks.c needs to make a call, which it reads by position. An R function is called
# as `name`, so that errors and tracebacks show that rather than its source. `inputs` gives the
# slots of a function's arguments from the function and that name.
describe_callback <- function(f, name, gradient = FALSE, inputs = function(...) NULL,
                              outputs = NULL) {
  if (inherits(f, "mw_compiled")) {
    if (!isFALSE(gradient)) {
      raise("argument", "For a compiled callback, give `gradient` to mw_compiled().")
    }
    user <- if (inherits(f$user, "mw_likelihood")) likelihood_handle(f$user) else f$user
    return(describe_address(f$address, user, f$gradient, f$thread_safe))
  }
  if (!is.function(f)) raise("argument", "`", name, "` must be a function, or from mw_compiled().")
  scope <- new.env(parent = baseenv(), size = 2L)
  target <- function(g, label) {
    scope[[label]] <- g
    list(as.name(label), inputs(g, label))
  }
  list(
    is.function(gradient) || as_flag(gradient), FALSE, NULL, NULL, scope, target(f, name),
    if (is.function(gradient)) target(gradient, "gradient"), outputs
  )
}

describe_address <- function(address, user, gradient, thread_safe) {
  list(gradient, thread_safe, address, user, NULL)
}

describe_model_callback <- function(f, name, parameters, flat, outputs, gradient = FALSE) {
  inputs <- function(g, label) input_slots(g, label, parameters, as_flag(flat))
  describe_callback(f, name, gradient, inputs, outputs)
}
