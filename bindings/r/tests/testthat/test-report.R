test_that("a report is one page with the fit's figures, and its title stays text", {
  text <- sub("vector[N] log_lik;", "real y_new = normal_rng(mu, sigma); vector[N] log_lik;",
    heights_text,
    fixed = TRUE
  )
  fit <- run(mw_stan(text, women), 30)
  file <- mw_report(fit,
    title = "<b>Heights</b>", variables = c("mu", "log_lik[12]"), predictive = "y_new",
    observed = heights
  )
  page <- paste(readLines(file, warn = FALSE, encoding = "UTF-8"), collapse = "\n")
  for (part in c("<svg", "Heights", "log_lik[12]", "effective sample size")) {
    expect_true(grepl(part, page, fixed = TRUE), label = part)
  }
  expect_false(grepl("<b>Heights", page, fixed = TRUE))
  expect_error(mw_report(fit, variables = "absent"), "absent", class = "mixwell_error")
})
