// The options that a user has given.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "options/table.h"

namespace mixwell {

struct Init {
  std::optional<std::uint64_t> chain;  // an index; none for every chain
  std::string name;
  std::vector<double> values;

  bool operator==(const Init&) const = default;
  template <class Archive>
  void serialize(Archive& archive) {
    archive(chain, name, values);
  }
};

class Options {
 public:
  using Given = std::map<std::string, OptionValue, std::less<>>;

  void set(std::string_view key, OptionValue value);
  void add_init(Init init);

  const Given& given() const { return given_; }
  const std::vector<Init>& inits() const { return inits_; }

  // The given value, else the table's default.
  const OptionValue& value(std::string_view key) const;
  // Null for an option that is not given and has no default.
  template <class T>
  const T* find(std::string_view key) const {
    return std::get_if<T>(&value(key));
  }

 private:
  Given given_;
  std::vector<Init> inits_;
};

}  // namespace mixwell
