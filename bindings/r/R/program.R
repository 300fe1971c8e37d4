#' A model from text in the Stan language
#'
#' `mw_stan()` binds a program to its data. No compiler is needed, and it takes milliseconds.
#' `mw_program()` only reads the text: use it to bind many data sets, or to supply functions that
#' the text declares without a body.
#'
#' Transformed parameters and generated quantities are the model's derived quantities. What the
#' text prints appears on R's console.
#'
#' @param program The text, as one string or as lines, or the result of `mw_program()`.
#' @param data A list, a data frame or an environment. Names that the text does not declare are
#'   ignored, and a size such as `N` follows from the data when it is not given. Factors become
#'   their codes, logicals 0 and 1, a data frame within a list a matrix, and a list of like arrays
#'   one array whose first index is the list's. `NA` in data that the model uses is an error.
#' @param seed Fixes the random numbers in the `transformed data` block. By default it is 0,
#'   whatever [set.seed()] says.
#' @param text The text, as one string or as lines.
#' @param file A file to read the text from instead.
#' @param functions A named list of R functions, [mw_compiled()] ones, or results of
#'   `mw_function()`.
#' @param f A function. It gets the call's arguments in order, each as a plain vector with the
#'   first index fastest. An R function keeps the model on one thread.
#' @param sizes For a result that is not a scalar, its sizes as Stan expressions in the arguments,
#'   such as `"size(times), 2"`.
#' @param gradient Whether the result has the attribute `"gradient"`: a list with, for each
#'   argument, the matrix of derivatives that has a row for each element of the result; or those
#'   matrices side by side, as from [deriv()]. Without it, a model whose density calls the function
#'   has no gradient.
#' @return `mw_stan()` returns a model, as [mw_model()] does. `mw_program()` returns an object of
#'   class `mw_program`, and `mw_function()` an entry for `functions`.
#' @export
#' @examples
#' model <- mw_stan("
#'   data { int N; vector[N] speed, dist; }
#'   parameters { real a, b; real<lower=0> sigma; }
#'   model { dist ~ normal(a + b * speed, sigma); }", data = cars)
#' mw_sample(model, seed = 1)
#'
#' # One program for several data sets, with a function from R.
#' program <- mw_program("
#'   functions { real centre(vector y); }
#'   data { int N; vector[N] y; }
#'   parameters { real<lower=0> sigma; }
#'   model { y ~ normal(centre(y), sigma); }", functions = list(centre = median))
#' sapply(split(iris$Sepal.Length, iris$Species), function(y) {
#'   mean(mw_extract(mw_sample(mw_stan(program, list(y = y)), seed = 1), "sigma"))
#' })
mw_stan <- function(program = mw_program(file = file), data = NULL, seed = NULL, file = NULL) {
  if (!inherits(program, "mw_program")) program <- mw_program(program, file)
  new_model(binding(program, as_arrays(data), seed), flat = FALSE)
}

binding <- function(program, arrays, seed) {
  force(program)
  force(arrays)
  force(seed)
  function() {
    options <- new_options(list(seed = seed))
    with_data(arrays, function(data) {
      .Call(C_model_from_program, handle_in(program$cache), data, options)
    })
  }
}

#' @rdname mw_stan
#' @export
mw_program <- function(text = NULL, file = NULL, functions = list()) {
  if (is.null(text) == is.null(file)) raise("argument", "Give either the text or its `file`.")
  if (!is.null(file)) {
    if (!file.exists(file)) raise("file", "There is no file \"", file, "\".")
    text <- readLines(file, warn = FALSE, encoding = "UTF-8")
  } else if (is.character(text) && length(text) == 1 && grepl("^[^{\n]*\\.stan$", text)) {
    raise("argument", "\"", text, "\" is not a program. To read a file, pass it as `file`.")
  }
  text <- as_declarations(text)
  require_names(functions, "The `functions`")
  cache <- new_cache(function() {
    handle <- .Call(C_program_new, text, file)
    for (name in names(functions)) set_function(handle, name, functions[[name]])
    handle
  })
  handle_in(cache)
  structure(list(text = text, cache = cache), class = "mw_program")
}

#' @rdname mw_stan
#' @export
mw_function <- function(f, sizes = NULL, gradient = FALSE) {
  structure(list(f = f, sizes = joined(sizes), gradient = as_flag(gradient)), class = "mw_function")
}

set_function <- function(handle, name, entry) {
  if (!inherits(entry, "mw_function")) entry <- mw_function(entry)
  callback <- describe_callback(entry$f, name, entry$gradient)
  .Call(C_program_set_function, handle, name, entry$sizes, callback)
}

#' @export
print.mw_program <- function(x, ...) {
  cat(x$text, "\n", sep = "")
  invisible(x)
}
