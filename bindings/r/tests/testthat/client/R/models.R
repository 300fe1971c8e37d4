compiled <- function(name, ...) {
  mixwell::mw_compiled(getNativeSymbolInfo(name, "client"), ..., thread_safe = TRUE)
}

compiled_model <- function(y) {
  density <- compiled("log_density", mixwell::mw_likelihood("normal", y), gradient = TRUE)
  model <- mixwell::mw_model("real mu; real<lower=0> sigma;", density)
  mixwell::mw_derived(model, "real shifted; int chain;", compiled("predict", user = 100))
}

text_model <- function() {
  file <- system.file("located.stan", package = "client")
  functions <- list(twice = compiled("twice", gradient = TRUE))
  mixwell::mw_stan(mixwell::mw_program(file = file, functions = functions))
}
