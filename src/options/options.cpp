#include "options/options.h"

#include <cmath>
#include <utility>

#include "support/error.h"

namespace mixwell {

void Options::set(std::string_view key, OptionValue value) {
  given_.insert_or_assign(std::string(key), find_option(key).checked(std::move(value)));
}

const OptionValue& Options::value(std::string_view key) const {
  const auto found = given_.find(key);
  return found != given_.end() ? found->second : find_option(key).fallback;
}

void Options::add_init(Init init) {
  for (const double value : init.values) {
    if (!std::isfinite(value)) {
      fail(MW_ERROR_OPTION, "A starting value of ", init.name, " is ", value,
           ". It must be finite.");
    }
  }
  inits_.push_back(std::move(init));
}

}  // namespace mixwell
