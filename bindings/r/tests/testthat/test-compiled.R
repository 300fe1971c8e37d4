test_that("a dependent package ships model text and compiled callbacks", {
  skip_on_cran()
  folder <- tempfile()
  dir.create(file.path(folder, "library"), recursive = TRUE)
  file.copy(test_path("client"), folder, recursive = TRUE)
  library <- file.path(folder, "library")
  log <- in_new_r(bquote(
    install.packages(.(file.path(folder, "client")), .(library), NULL, type = "source")
  ))
  expect_match(log, "DONE", all = FALSE)
  client <- loadNamespace(dir(library), lib.loc = library)

  model <- client$compiled_model(heights)
  gc()
  fit <- run(model, 1000, threads = 2)
  expect_means(fit, c(heights_means, shifted = 100 + mean(heights)))
  expect_equal(mw_extract(fit, "chain"), rep(0:3, each = 1000))
  expect_identical(run(model, 1000, threads = 1), fit)
  expect_means(run(client$text_model(), 1000), c(x = 3))
  expect_refusal(run(reloaded(model)), "state", "mw_compiled")
})

test_that("only an external pointer is an address", {
  expect_refusal(mw_compiled("log_density"), "argument", "external pointer")
  expect_refusal(mw_compiled(mixwell:::C_call_chain), "argument", "external pointer")
})
