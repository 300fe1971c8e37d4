# A handle does not survive saving, so models, programs and likelihoods keep a recipe for theirs.
new_cache <- function(build) {
  cache <- new.env(parent = emptyenv())
  cache$build <- build
  cache
}

handle_in <- function(cache) {
  if (!is_alive(cache$handle)) cache$handle <- cache$build()
  cache$handle
}

is_alive <- function(handle) .Call(C_handle_is_alive, handle)

# R's collector cannot see how much memory a handle holds, so one that nothing else can reach
# is freed at once.
release <- function(handle) .Call(C_handle_release, handle)

with_handle <- function(handle, use) {
  force(handle)
  on.exit(release(handle))
  use(handle)
}
