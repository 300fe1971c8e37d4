failing_on_call <- function(number, fail) {
  calls <- 0
  mw_model("real x;", function(x) {
    calls <<- calls + 1
    if (calls == number) fail()
    -x^2 / 2
  })
}

interrupt_self <- function() tools::pskill(Sys.getpid(), tools::SIGINT)

test_that("an error on call 25 arrives as it was signalled, and the next run works", {
  original <- errorCondition("broken", class = "my_error", payload = 1:3)
  model <- failing_on_call(25, function() stop(original))
  expect_identical(tryCatch(run(model), error = identity), original)
  expect_identical(run(model), run(failing_on_call(0)))

  plain <- tryCatch(run(failing_on_call(25, function() stop("plain"))), error = identity)
  expect_identical(conditionMessage(plain), "plain")
})

test_that("calling handlers see the callback's frames, and restarts work", {
  calls <- NULL
  model <- failing_on_call(25, function() warning("odd"))
  fit <- withCallingHandlers(run(model), warning = function(w) {
    calls <<- sys.calls()
    invokeRestart("muffleWarning")
  })
  expect_identical(fit$stop_reason, "done")
  expect_true(any(vapply(calls, function(call) identical(call[[1]], quote(log_density)), NA)))
  leaving <- failing_on_call(25, function() invokeRestart("leave", 7))
  expect_identical(withRestarts(run(leaving), leave = identity), 7)
})

test_that("a sampler loses no draw to an error, even through a checkpoint", {
  whole <- mw_sampler(failing_on_call(0), seed = 1)
  expected <- pull(whole, 600)$draws
  calls <- sum(mw_sampler_info(whole)$chains$evaluations)
  model <- failing_on_call(calls - 800, function() stop("broken"))
  sampler <- mw_sampler(model, seed = 1)
  expect_error(pull(sampler, 600), "broken")
  expect_gt(mw_ready(sampler), 100)
  resumed <- mw_resume(model, reloaded(mw_checkpoint(sampler)))
  expect_identical(pull(resumed, 600)$draws, expected)
  joined <- mw_join(pull(sampler, 10), pull(sampler, 20), pull(sampler, 570))
  expect_identical(joined$draws, expected)
  expect_false("stopped" %in% mw_warnings(joined)$kind)
})

test_that("Ctrl-C stops a run on threads, which can then go on", {
  model <- mw_stan(normal_text)
  sampler <- mw_sampler(model, seed = 1, thin = 50, threads = 2)
  system(sprintf("(sleep 0.3; kill -INT %d)", Sys.getpid()), wait = FALSE)
  outcome <- tryCatch(pull(sampler, 1e6), interrupt = function(condition) "interrupted")
  expect_identical(outcome, "interrupted")
  expect_lt(mw_ready(sampler), 1e6)
  expect_identical(pull(sampler, 20)$draws, run(model, 20, thin = 50)$draws)
})

test_that("Ctrl-C stops a run of an R function", {
  model <- failing_on_call(25, interrupt_self)
  outcome <- tryCatch(run(model, 1e6, thin = 100), interrupt = function(condition) "interrupted")
  expect_identical(outcome, "interrupted")
  expect_identical(run(model), run(failing_on_call(0)))
})

test_that("failed runs leak nothing", {
  skip_on_cran()
  skip_if_not(file.exists("/proc/self/statm"))
  resident_pages <- function() {
    gc()
    scan("/proc/self/statm", quiet = TRUE)[2]
  }
  model <- mw_model("vector[5000] x;", function(x) stop("broken"), gradient = TRUE)
  pages <- replicate(6, {
    for (i in 1:20) try(run(model), silent = TRUE)
    resident_pages()
  })
  expect_lt(median(diff(pages)), 100) # 20 lost points of 5000 doubles would be 200

  collected <- FALSE
  local({
    reg.finalizer(environment(), function(e) collected <<- TRUE)
    try(run(mw_model("real x;", function(x) stop("broken"))), silent = TRUE)
    NULL
  })
  for (round in 1:3) gc()
  expect_true(collected)
})

test_that("set.seed fixes a run whose callback calls runif, and the numbers do not repeat", {
  numbers <- NULL
  model <- mw_model("real x;", function(x) {
    numbers[length(numbers) + 1] <<- runif(1)
    -x^2 / 2 + log(0.5 + numbers[length(numbers)])
  })
  seeded_run <- function() {
    numbers <<- double()
    set.seed(3)
    list(fit = run(model, 1000, seed = NULL), after = runif(1), numbers = sort(numbers))
  }
  first <- seeded_run()
  expect_identical(seeded_run(), first)
  expect_equal(anyDuplicated(first$numbers), 0)
  expect_gt(ks.test(first$numbers, "punif")$p.value, 1e-3)
  expect_false(identical(run(model, 1000, seed = NULL)$draws, first$fit$draws))
})

test_that("a chain's random numbers depend on neither other chains nor portions", {
  model <- mw_model("real x;", function(x) -x^2 / 2) |>
    mw_proposal(NULL, function(x) x + rnorm(1))
  sampler <- mw_sampler(model, seed = 1, chains = 1, first_chain = 3)
  alone <- mw_join(pull(sampler, 70), pull(sampler, 130))
  expect_identical(alone$draws, subset(run(model), chains = 3)$draws)
})

test_that("a callback may keep the generator's state", {
  states <- list()
  model <- mw_model("real x;", function(x) {
    states[[length(states) + 1]] <<- .Random.seed
    -x^2
  })
  run(model, 5, warmup = 5)
  expect_gt(length(unique(states)), 40)
})

test_that("the user's generator is left as it was", {
  model <- mw_model("real x;", function(x) -x^2 / 2 + 0 * runif(1))
  set.seed(1)
  before <- .Random.seed
  run(model)
  try(run(failing_on_call(25, stop)), silent = TRUE)
  expect_identical(.Random.seed, before)
  rm(".Random.seed", envir = globalenv())
  run(model)
  expect_identical(RNGkind()[1], "Mersenne-Twister")
})

test_that("a run on threads repeats inside mclapply", {
  skip_on_cran()
  model <- mw_stan(heights_text, women)
  fit <- run(model, 1000, threads = 4)
  forked <- parallel::mclapply(1:2, function(i) run(model, 1000, threads = 4), mc.cores = 2)
  expect_identical(forked, list(fit, fit))
  expect_identical(run(model, 1000, threads = 1), fit)
})

test_that("a fit, a model and a likelihood survive saving, and a sampler says that it does not", {
  model <- mw_stan(heights_text, women)
  fit <- run(model, keep_warmup = TRUE)
  expect_identical(reloaded(fit), fit)
  expect_identical(mw_warmup_draws(reloaded(fit)), mw_warmup_draws(fit))
  expect_identical(run(reloaded(model), keep_warmup = TRUE), fit)

  built <- mw_model(heights_declared, mw_likelihood("normal", heights)) |>
    mw_derived("real twice;", function(mu) 2 * mu)
  expect_identical(run(reloaded(built)), run(built))
  expect_refusal(pull(reloaded(mw_sampler(model)), 1), "state", "mw_checkpoint")

  file <- tempfile()
  saveRDS(fit, file)
  printed <- in_new_r(bquote({
    library(mixwell)
    cat(sprintf("%a", summary(window(readRDS(.(file)), thin = 2), "mu")$mean))
  }))
  expect_identical(printed, sprintf("%a", summary(window(fit, thin = 2), "mu")$mean))
})

with_decimal_comma <- function(code) {
  name <- "de_DE.UTF-8"
  choose <- function(locale) nzchar(suppressWarnings(Sys.setlocale("LC_NUMERIC", locale)))
  on.exit(choose("C"))
  installed <- any(grepl("^de_DE.utf-?8$", system2("locale", "-a", stdout = TRUE), TRUE))
  if (!installed && nzchar(Sys.which("localedef"))) {
    system2("localedef", c("-i de_DE -f UTF-8", shQuote(file.path(tempdir(), name))))
    old <- Sys.getenv("LOCPATH")
    Sys.setenv(LOCPATH = tempdir())
    on.exit(if (nzchar(old)) Sys.setenv(LOCPATH = old) else Sys.unsetenv("LOCPATH"), add = TRUE)
  }
  testthat::skip_if_not(choose(name), "there is no German locale")
  testthat::expect_identical(Sys.localeconv()[["decimal_point"]], ",")
  code
}

test_that("a locale with a decimal comma changes no number read and no byte written", {
  skip_on_cran()
  json <- tempfile(fileext = ".json")
  writeLines('{"y": [1.5, 2.25e-1]}', json)
  read_and_write <- function() {
    text <- "data { vector[2] y; } parameters { real<lower=-0.5> x; } model { y ~ normal(x, 1.5); }"
    fit <- run(mw_stan(text, mw_read_data(json)), chains = 1, target_accept = 0.85)
    file <- mw_write_csv(fit, tempfile())
    bounded <- mw_constrain(mw_model("real<lower=0.25> x;", NULL), 0)
    list(fit, readBin(file, "raw", 1e6), mw_read_csv(file), bounded, capture.output(fit))
  }
  expect_identical(with_decimal_comma(read_and_write()), read_and_write())
})

test_that("subnormal numbers survive loading and sampling", {
  printed <- in_new_r(bquote({
    show <- function(tiny = 1e-308) writeLines(format(tiny / 4))
    show()
    library(mixwell)
    show()
    fit <- mw_sample(mw_stan(.(normal_text)), seed = 1)
    show()
  }))
  expect_identical(printed, rep("2.5e-309", 3))
})

test_that("no exported name masks one of R's, or of the packages that a fit works with", {
  expect_match(getNamespaceExports("mixwell"), "^mw_")
})
