// The HTML page of pictures.
#pragma once

#include <vector>

#include "cli/library.h"
#include "cli/request.h"

namespace mixwell::cli {

class Page {
 public:
  // Reads the observed data, and fails unless the page can be written.
  explicit Page(const Request& request);

  // Fails as `write` would for a name that these draws, which may be empty, do not have.
  void check_names(const mw_draws* draws) const { make(draws); }
  void write(const mw_draws* draws) const;

 private:
  Bytes make(const mw_draws* draws) const;

  const PageRequest& request_;
  std::vector<double> observed_;
};

}  // namespace mixwell::cli
