#include "language/syntax/signature.h"

namespace mixwell::syntax {
namespace {

using Kind = Pattern::Kind;

bool admits(const Pattern& pattern, Type type) {
  const Type wanted = pattern.type;
  if (pattern.kind == Kind::kExact) return converts(type, wanted);
  if (pattern.kind == Kind::kPlural) {
    return wanted == kReal ? type.rank() <= 1
                           : type.element == wanted.element && type.array_rank <= 1;
  }
  if (pattern.kind == Kind::kAnyInt && type.element != Element::kInt) return false;
  return type.array_rank >= wanted.array_rank;
}

// What the arguments so far have settled.
class Matcher {
 public:
  explicit Matcher(const Pattern& result) : result_(result) {}

  bool add(const Pattern& pattern, Type type) {
    if (pattern.kind == Kind::kExact && type != pattern.type) ++promotions_;
    if (pattern.kind == Kind::kPlural && type.rank() > pattern.type.rank()) has_many_ = true;
    if (pattern.kind == Kind::kVariable &&
        !bind({type.element, type.array_rank - pattern.type.array_rank}))
      return false;
    return result_.kind != Kind::kElementwise || type.is_scalar() || broadcast(pattern, type);
  }

  Match finish() const {
    Type type = result_.type;
    if (result_.kind == Kind::kPlural && has_many_) type.array_rank = 1;
    if (result_.kind == Kind::kVariable)
      type = {variable_.element, variable_.array_rank + type.array_rank};
    if (result_.kind == Kind::kElementwise) {
      type.array_rank = container_rank_;
      if (container_.element_rank() > 0) type = container_;
    }
    return {type, promotions_};
  }

 private:
  bool bind(Type type) {
    if (variable_ == kVoid) variable_ = type;
    if (type != variable_) ++promotions_;
    variable_ = common_type(variable_, type).value_or(kVoid);
    return variable_ != kVoid;
  }

  bool broadcast(const Pattern& pattern, Type type) {
    if (container_rank_ > 0 && container_rank_ != type.rank()) return false;
    container_rank_ = type.rank();
    if (pattern.kind == Kind::kAnyInt) return true;
    if (container_ == kVoid) container_ = promoted(type);
    return container_ == promoted(type);
  }

  Pattern result_;
  int promotions_ = 0;
  bool has_many_ = false;
  Type variable_;
  Type container_;
  int container_rank_ = 0;
};

}  // namespace

std::optional<Match> match(const Signature& signature, std::span<const Type> arguments) {
  if (arguments.size() != signature.arguments.size()) return std::nullopt;
  Matcher matcher(signature.result);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::vector<Pattern>& alternatives = signature.arguments[i];
    const Pattern* best = nullptr;
    for (const Pattern& pattern : alternatives) {
      if (admits(pattern, arguments[i]) && (best == nullptr || pattern.type == arguments[i]))
        best = &pattern;
    }
    if (best == nullptr || !matcher.add(*best, arguments[i])) return std::nullopt;
  }
  return matcher.finish();
}

}  // namespace mixwell::syntax
