// The HTML page of pictures.
#pragma once

#include <vector>

#include "cli/request.h"

namespace mixwell::cli {

class Page {
 public:
  // Reads the observed data, and fails unless the page can be written.
  explicit Page(const Request& request);

  void write(const mw_draws* draws) const;

 private:
  const PageRequest& request_;
  std::vector<double> observed_;
};

}  // namespace mixwell::cli
