#pragma once

#include <cstdint>
#include <string>

namespace mixwell {

struct Warning {
  std::int32_t code = 0;  // one of MW_WARNING_*
  std::string variable;   // the element that it is most about, or ""
  std::string message;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(code, variable, message);
  }
};

}  // namespace mixwell
