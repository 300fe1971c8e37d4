#include "language/syntax/overloads.h"

#include <array>
#include <utility>

#include "language/syntax/operators.h"
#include "language/syntax/words.h"

namespace mixwell::syntax {
namespace {

Signature signature_of(const Function& function) {
  const std::vector<Type> types = argument_types(function);
  Signature signature{{Pattern::Kind::kExact, function.result},
                      {},
                      concat(to_string(function.result), "(", to_string(types), ")")};
  for (const Type type : types) signature.arguments.push_back({{Pattern::Kind::kExact, type}});
  return signature;
}

std::string nearest(std::string_view name, const std::vector<std::string>& names) {
  return suggestion(name, std::vector<std::string_view>(names.begin(), names.end()));
}

}  // namespace

std::vector<Type> argument_types(const Function& function) {
  std::vector<Type> types;
  types.reserve(function.arguments.size());
  for (const Argument& argument : function.arguments) types.push_back(argument.variable.type);
  return types;
}

Overloads::Overloads(const Source& source, std::span<const Function> functions,
                     const Builtins& builtins)
    : source_(source), functions_(functions), builtins_(builtins) {
  for (std::uint32_t i = 0; i < functions.size(); ++i) user_.emplace(functions[i].name, i);
}

const std::vector<Overloads::Candidate>& Overloads::candidates(std::string_view name) {
  if (const auto found = used_.find(name); found != used_.end()) return found->second;
  std::vector<Candidate>& list = used_[std::string(name)];
  for (auto [entry, end] = user_.equal_range(name); entry != end; ++entry) {
    list.push_back({{true, entry->second}, signature_of(functions_[entry->second])});
  }
  if (const std::optional<Builtin> builtin = builtins_.find(name)) {
    for (Signature& signature : parse_signatures(name, builtin->signatures)) {
      list.push_back({{false, builtin->index}, std::move(signature)});
    }
  }
  return list;
}

std::optional<Resolved> Overloads::best_match(std::string_view name,
                                              std::span<const Type> arguments, bool with_user,
                                              Location location) {
  const Candidate* best = nullptr;
  const Candidate* rival = nullptr;
  Match best_fit;
  for (const Candidate& candidate : candidates(name)) {
    if (candidate.callee.is_user && !with_user) continue;
    const std::optional<Match> fit = match(candidate.signature, arguments);
    if (!fit) continue;
    if (best == nullptr || fit->promotions < best_fit.promotions) {
      best = &candidate;
      best_fit = *fit;
      rival = nullptr;
    } else if (fit->promotions == best_fit.promotions && candidate.callee.is_user) {
      rival = &candidate;
    }
  }
  if (best == nullptr) return std::nullopt;
  if (rival != nullptr) {
    source_.fail_at(location, "The arguments (", to_string(arguments), ") of ", in_quotes(name),
                    " fit ", best->signature.text, " and ", rival->signature.text,
                    " equally well. Write a real where one is meant.");
  }
  return Resolved{best->callee, best_fit.result};
}

std::string Overloads::list_candidates(std::string_view name) {
  std::string list = " The candidates are:";
  for (const Candidate& candidate : candidates(name)) {
    const std::string_view text = candidate.signature.text;
    const std::size_t bracket = text.find('(');
    list += concat("\n    ", text.substr(0, bracket), " ", name, text.substr(bracket));
  }
  return list;
}

Resolved Overloads::resolve(std::string_view name, std::span<const Type> arguments,
                            Location location) {
  if (const std::optional<Resolved> best = best_match(name, arguments, true, location))
    return *best;
  source_.fail_at(location, in_quotes(name), " cannot take (", to_string(arguments), ").",
                  list_candidates(name));
}

Resolved Overloads::resolve(Operator op, std::span<const Type> operands, Location location) {
  const OperatorSyntax& syntax = syntax_of(op);
  const bool solves = op == Operator::kDivide && !operands[0].is_scalar() && operands[1] == kMatrix;
  const std::string_view name = solves ? "mdivide_right" : syntax.function;
  if (const std::optional<Resolved> best = best_match(name, operands, false, location))
    return *best;
  if (!exists(name)) fail_unknown_function(name, location);
  const bool means_elementwise = (op == Operator::kMultiply || op == Operator::kDivide) &&
                                 operands[0] == operands[1] && !operands[0].is_array();
  source_.fail_at(
      location, "The operator ", syntax.symbol, " cannot take (", to_string(operands), ").",
      means_elementwise ? concat(" To work element by element, write .", syntax.symbol, " instead.")
                        : list_candidates(name));
}

std::vector<std::string> Overloads::all_names() const {
  std::vector<std::string> names = builtins_.names();
  for (const Function& function : functions_) names.push_back(function.name);
  return names;
}

void Overloads::fail_unknown_function(std::string_view name, Location location) {
  if (const std::string reason = why_missing(name); !reason.empty())
    source_.fail_at(location, reason);
  constexpr auto kRenamedSuffixes = std::to_array<std::array<std::string_view, 2>>(
      {{"_ccdf_log", "_lccdf"}, {"_cdf_log", "_lcdf"}, {"_log", "_lpdf"}, {"_log", "_lpmf"}});
  for (const auto& [old_suffix, new_suffix] : kRenamedSuffixes) {
    if (!name.ends_with(old_suffix)) continue;
    const std::string successor =
        concat(name.substr(0, name.size() - old_suffix.size()), new_suffix);
    if (exists(successor))
      source_.fail_at(location, in_quotes(name), " is old syntax. Write \"", successor,
                      "(y | ...)\".");
  }
  source_.fail_at(location, "The function ", in_quotes(name),
                  " is neither in this program nor among those that Mixwell supports.",
                  nearest(name, all_names()));
}

void Overloads::fail_unknown_distribution(std::string_view name, Location location) {
  if (is_density(normalized(name))) {
    source_.fail_at(location, "After \"~\" a distribution has no suffix. Write ",
                    in_quotes(without_suffix(name)), ".");
  }
  if (const std::string old = concat(name, "_log"); user_.contains(old)) {
    source_.fail_at(location, "Defining a distribution as ", in_quotes(old),
                    " is old syntax. End its name in _lpdf, or in _lpmf for ints.");
  }
  std::vector<std::string> distributions;
  for (const std::string& function : all_names()) {
    if (is_density(function)) distributions.emplace_back(without_suffix(function));
  }
  source_.fail_at(location, "The distribution ", in_quotes(name),
                  " is neither in this program nor among those that Mixwell supports.",
                  nearest(name, distributions));
}

}  // namespace mixwell::syntax
