#include <array>

#include "language/syntax/parser.h"
#include "language/syntax/signature.h"

namespace mixwell::syntax {
namespace {

using Kind = Pattern::Kind;

struct PseudoType {
  std::string_view name;
  Kind kind;
  Element element = Element::kVoid;
};

constexpr auto kPseudoTypes = std::to_array<PseudoType>({
    {"reals", Kind::kPlural, Element::kReal},
    {"ints", Kind::kPlural, Element::kInt},
    {"vectors", Kind::kPlural, Element::kVector},
    {"row_vectors", Kind::kPlural, Element::kRowVector},
    {"any", Kind::kAny},
    {"any_int", Kind::kAnyInt},
    {"T", Kind::kVariable},
    {"elementwise", Kind::kElementwise, Element::kReal},
    {"elementwise_int", Kind::kElementwise, Element::kInt},
});

Pattern parse_pattern(Tokens& tokens, bool is_result) {
  const int rank = parse_array_rank(tokens);
  if (const std::optional<Element> element = element_named(tokens.peek().text)) {
    tokens.take();
    return {Kind::kExact, {*element, rank}};
  }
  for (const auto& [name, kind, element] : kPseudoTypes) {
    const bool fits_place =
        is_result ? kind != Kind::kAny && kind != Kind::kAnyInt : kind != Kind::kElementwise;
    const bool fits_rank = rank == 0 || element == Element::kVoid;
    if (fits_place && fits_rank && tokens.take_if(name)) return {kind, {element, rank}};
  }
  tokens.fail_expecting(is_result ? "a result's type" : "an argument's type");
}

std::vector<Pattern> parse_argument(Tokens& tokens) {
  std::vector<Pattern> alternatives;
  do {
    alternatives.push_back(parse_pattern(tokens, false));
  } while (tokens.take_if("or"));
  if (tokens.peek().kind == TokenKind::kName) tokens.take();
  return alternatives;
}

Signature parse_signature(Tokens& tokens) {
  const Location start = tokens.peek().location;
  Signature signature;
  signature.result = parse_pattern(tokens, true);
  tokens.expect("(");
  while (!tokens.at(")")) {
    signature.arguments.push_back(parse_argument(tokens));
    if (!tokens.at(")") && !tokens.take_if("|")) tokens.expect(",");
  }
  signature.text = tokens.source().text().substr(start, tokens.take().location + 1 - start);
  return signature;
}

}  // namespace

std::vector<Signature> parse_signatures(std::string_view function, std::string_view text) {
  const Source source(text, concat("signatures of ", function));
  Tokens tokens(source);
  std::vector<Signature> signatures;
  do {
    signatures.push_back(parse_signature(tokens));
    if (!tokens.at_end()) tokens.expect(";");
  } while (!tokens.at_end());
  return signatures;
}

}  // namespace mixwell::syntax
