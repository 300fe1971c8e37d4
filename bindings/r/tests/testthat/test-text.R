generated <- function(declarations, quantities, data) {
  text <- sprintf("data { %s } generated quantities { %s }", declarations, quantities)
  mw_sample(mw_stan(text, data), 1, chains = 1, diagnose = FALSE)
}

first_draw <- function(fit) as.matrix(fit)[1, ]

test_that("text with a data frame reaches the exact posterior", {
  expect_means(run(mw_stan(heights_text, women), 1000), heights_means)
})

test_that("a matrix keeps its layout, however it is given", {
  x <- rbind(c(11, 12, 13), c(21, 22, 23))
  json <- tempfile(fileext = ".json")
  writeLines('{"X": [[11, 12, 13], [21, 22, 23]]}', json)
  forms <- list(x, as.data.frame(x), list(11:13, 21:23), mw_read_data(json)$X)
  for (form in forms) {
    fit <- generated(
      "matrix[2, 3] X; vector[3] beta;", "real x21 = X[2, 1]; vector[2] y = X * beta;
       matrix[2, 3] Y = X;", list(X = form, beta = c(1, 10, 100))
    )
    expected <- c(x21 = 21, "y[1]" = 1431, "y[2]" = 2541, "Y[2,1]" = 21, "Y[1,2]" = 12)
    expect_identical(first_draw(fit)[names(expected)], expected)
    expect_identical(mw_extract(fit, "Y")[1, , ], x)
  }
})

test_that("factors, logicals, lists of matrices and short vectors are data", {
  data <- list(
    g = factor(c("b", "a", "b")), flag = TRUE, one = 7, none = NULL, series = Nile,
    m = list(diag(2), matrix(1:4, 2)), odd = c(NaN, -Inf)
  )
  fit <- generated(
    "int N; array[N] int g; int flag; int K; vector[K] one; vector[0] none; vector[100] series;
     array[2] matrix[2, 2] m; vector[2] odd;",
    "array[7] real out = {g[1], g[2], flag, K, series[1], m[2, 1, 2], is_nan(odd[1])};", data
  )
  expect_equal(unname(first_draw(fit)), c(2, 1, 1, 1, 1120, 3, 1))
  expect_equal(first_draw(generated("real a;", "real b = a;", list2env(list(a = 2)))), c(b = 2))
})

test_that("unusable data are an error that gives the place, if the model uses them", {
  unusable <- list(
    y = c(1, NA, 3), k = c(1L, 2L, NA), m = matrix(c(1, 2, NA, 4), 2), word = "a",
    ragged = list(1:2, 1:3), frame = data.frame(a = 1, b = "x"), s = NA, good = 1,
    time = as.POSIXlt(Sys.time()), f = sum
  )
  refused <- function(declarations, pattern) {
    expect_refusal(generated(declarations, "real a = 1;", unusable), "data", pattern)
  }
  refused("int N; vector[N] y;", "y\\[2\\] is NA")
  refused("array[3] int k;", "k\\[3\\] is NA")
  refused("matrix[2, 2] m;", "m\\[1,2\\] is NA")
  refused("real s;", "s is NA")
  refused("real word;", "class character")
  refused("array[2] vector[2] ragged;", "ragged\\[\\[2\\]\\]")
  refused("matrix[1, 2] frame;", "frame\\$b")
  refused("real time;", "class POSIXlt")
  refused("real absent;", "absent")
  expect_equal(first_draw(generated("real good;", "real a = good;", unusable)), c(a = 1))
  expect_refusal(generated("int k;", "real a = k;", list(k = 2.5)), "data", "2.5")
  expect_refusal(mw_stan(normal_text, list(1)), "argument", "names")
})

test_that("a data file's unreadable column is left out with a warning", {
  file <- tempfile(fileext = ".csv")
  writeLines(c("name,y", "ann,1.5", "bo,2"), file)
  expect_warning(data <- mw_read_data(file), class = "mixwell_warning_data")
  expect_identical(data, list(y = c(1.5, 2)))
  expect_refusal(mw_read_data(tempfile()), "file")
})

test_that("an error in the text gives its file and line", {
  file <- tempfile(fileext = ".stan")
  writeLines(c("parameters { real x; }", "model { x ~ norml(0, 1); }"), file)
  expect_refusal(mw_stan(file = file), "program", paste0(basename(file), ":2"))
  expect_refusal(mw_stan(file), "argument", "pass it as `file`")
  expect_refusal(mw_stan(file = tempfile()), "file")
})

test_that("text calls R functions, with or without derivatives", {
  text <- "functions { vector scaled(vector v, real by); }
           parameters { vector[2] x; } model { scaled(x, 2) ~ normal([2, -6], 1); }"
  model <- function(...) {
    mw_stan(mw_program(text, functions = list(scaled = mw_function(..., sizes = "size(v)"))))
  }
  listed <- function(v, by) structure(v * by, gradient = list(diag(by, 2), v))
  joined <- function(v, by) structure(v * by, gradient = cbind(diag(by, 2), v))
  fit <- run(model(listed, gradient = TRUE), 500)
  expect_identical(fit$sampler$method, "nuts")
  expect_means(fit, c("x[1]" = 1, "x[2]" = -3))
  expect_identical(run(model(joined, gradient = TRUE), 500), fit)
  expect_identical(run(model(`*`))$sampler$method, "metropolis")
  expect_error(run(model(function(v, by) stop("inside"))), "inside")
  expect_refusal(run(model(function(v, by) 1)), "argument", "length 2, not 1")
})

test_that("an error from a function in transformed data is the original", {
  text <- "functions { real f(real x); } transformed data { real y = f(1); }"
  failing <- function(x) stop(errorCondition("", class = "mine"))
  expect_error(mw_stan(mw_program(text, functions = list(f = failing))), class = "mine")
})

test_that("every printed line is shown, from any thread", {
  model <- mw_stan('transformed data { print("100%s loaded"); } parameters { real x; }
    model { x ~ std_normal(); } generated quantities { real y = x; print("x is ", x); }') |>
    expect_output("100%s loaded", fixed = TRUE)
  lines <- capture.output(fit <- run(model, 2000, threads = 2))
  printed <- as.double(sub("x is ", "", lines))
  expect_equal(sort(printed), sort(mw_extract(fit, "x")), tolerance = 1e-5)
})

test_that("a model evaluates at given points", {
  model <- mw_stan("parameters { real<lower=0> s; } model { s ~ exponential(2); }")
  declared <- mw_log_density(model, list(s = 1.5), gradient = TRUE)
  expect_equal(declared, structure(dexp(1.5, 2, log = TRUE), gradient = c(s = -2)))
  expect_equal(mw_log_density(model, rbind(0, 1)), dexp(exp(0:1), 2, log = TRUE) + 0:1)
  expect_equal(mw_log_density(model, 1, jacobian = FALSE), dexp(exp(1), 2, log = TRUE))
  expect_equal(mw_constrain(model, mw_unconstrain(model, list(s = 3))), c(s = 3))
  expect_refusal(mw_log_density(model, 1:2), "argument", "length 1, not 2")
  expect_refusal(mw_unconstrain(model, list(t = 1)), "argument", "`s`")
})

test_that("generated quantities run again on other data", {
  fit <- run(mw_stan(heights_text, women))
  again <- mw_derive(mw_stan(heights_text, list(height = 70)), fit)
  draws <- mw_extract(fit)
  expect_equal(mw_extract(again, "log_lik")[, 1], dnorm(70, draws$mu, draws$sigma, log = TRUE))
})

test_that("the same text, data and seed give the bits of the command", {
  skip_if_not(nzchar(Sys.which("mixwell")), "the mixwell command is not installed")
  folder <- tempfile()
  dir.create(folder)
  path <- function(name) file.path(folder, name)
  text <- sub("parameters", "transformed data { real shift = normal_rng(0, 1); } parameters",
    sub("normal(mu, sigma)", "normal(mu + shift, sigma)", heights_text, fixed = TRUE)
  )
  writeLines(text, path("m.stan"))
  writeLines(sprintf('{"height": [%s]}', toString(heights)), path("d.json"))
  arguments <- c(path("m.stan"), "--data", path("d.json"), "--output", path("out"), "--seed", "7")
  expect_equal(system2("mixwell", c("sample", shQuote(arguments)), FALSE, FALSE), 0)
  fit <- mw_sample(mw_stan(text, women, seed = 7), seed = 7, progress = FALSE, diagnose = FALSE)
  expect_identical(mw_read_csv(path(sprintf("out_%d.csv", 1:4)))$draws, fit$draws)
})

test_that("the library describes itself", {
  expect_match(mw_version()$version, "^[0-9]+\\.[0-9]+\\.[0-9]+$")
  expect_true("log_mix" %in% mw_stan_functions())
  expect_match(mw_stan_functions("log_mix"), "real")
  expect_identical(with(mw_options(), default[key == "chains"]), "4")
})
