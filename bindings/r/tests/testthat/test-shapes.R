# Inputs of the right length that would be read in the wrong order.

wide <- matrix(1:6, 2)

test_that("a parameter's value must have its declared shape", {
  model <- mw_model("matrix[2, 3] a;", function(a) -sum((a - wide)^2))
  asked <- mw_model("matrix[2, 3] a;", NULL)
  for (a in list(wide, 1:6, list(c(1, 3, 5), c(2, 4, 6)))) {
    expect_equal(mw_log_density(model, list(a = a)), 0)
    expect_equal(as.vector(mw_ask(mw_sampler(asked, chains = 1, init = list(a = a)))$points), 1:6)
  }
  for (a in list(t(wide), list(1:2, 3:4, 5:6))) {
    expect_refusal(mw_log_density(model, list(a = a)), "argument", "3, 2")
    expect_refusal(mw_sampler(model, init = list(list(a = a))), "argument", "3, 2")
    expect_refusal(mw_optimize(model, init = list(a = a)), "argument", "3, 2")
  }
  expect_refusal(mw_log_density(model, list(b = 1)), "argument", "`a` of length 6")
})

test_that("values that are named in another order are refused", {
  model <- mw_model("real a; real b;", function(a, b) a + 10 * b)
  expect_equal(mw_log_density(model, c(a = 1, b = 2)), 21)
  expect_refusal(mw_log_density(model, c(b = 2, a = 1)), "argument", "order")
  expect_refusal(mw_unconstrain(model, cbind(b = 2, a = 1)), "argument", "order")
  sampler <- mw_sampler(mw_model("real a; real b;", NULL, gradient = TRUE), chains = 1)
  expect_refusal(mw_tell(sampler, mw_ask(sampler)$chains, 0, c(b = 2, a = 1)), "argument", "order")

  derive <- function(result) {
    fit <- run(mw_derived(normal_model, "vector[2] v; real w;", function() result), 1)
    unname(as.matrix(fit, c("v", "w"))[1, ])
  }
  expect_equal(derive(c(v = 1:2, w = 3)), 1:3)
  expect_equal(derive(c(age = 1, dose = 2, 3)), 1:3)
  expect_refusal(derive(c(w = 3, v = 1:2)), "argument", "out of order")
})

test_that("a function's Jacobian has a row for each result", {
  gradient <- function(jacobian) {
    f <- mw_function(function(x) structure(wide %*% x, gradient = jacobian), "2", gradient = TRUE)
    program <- mw_program("functions { vector f(vector x); } parameters { vector[3] x; }
                           model { target += f(x)[1]; }", functions = list(f = f))
    attr(mw_log_density(mw_stan(program), 1:3, gradient = TRUE), "gradient")
  }
  expect_equal(gradient(list(wide)), wide[1, ])
  expect_refusal(gradient(list(t(wide))), "argument", "a row for each")
  expect_refusal(gradient(t(wide)), "argument", "a row for each")
})

test_that("a parameter never goes to an argument that its name only begins", {
  expect_refusal(mw_model("real s;", function(scale = 7, ...) scale), "argument", "after the dots")
  expect_equal(mw_log_density(mw_model("real s;", function(..., scale = 7) scale), 1), 7)
})

test_that("part of a variable is not extracted as the whole", {
  fit <- run(mw_stan("parameters { vector[3] x; } model { x ~ std_normal(); }"), 10)
  part <- subset(fit, c("x[1]", "x[3]"))
  expect_refusal(mw_extract(part, "x"), "argument", "not all")
  expect_identical(mw_extract(part, "x[3]"), mw_extract(fit, "x")[, 3])
  expect_warning(as.matrix(fit, pars = "x[1]"), "pars")
  expect_warning(window(fit, by = 2), "by")
})

test_that("a table's rows go by their iteration", {
  fit <- run(normal_model, 10)
  expect_identical(as.array(mw_as_fit(as.data.frame(fit)[40:1, ])), as.array(fit))
})
