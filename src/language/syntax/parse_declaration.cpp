#include <array>
#include <utility>

#include "language/syntax/parser.h"
#include "language/syntax/words.h"
#include "model/type.h"

namespace mixwell::syntax {
namespace {

constexpr auto kConstraints =
    std::to_array<std::string_view>({"lower", "upper", "offset", "multiplier"});

OptionalExpression* constraint_named(std::string_view name, Declaration& declaration) {
  const std::array fields = {&declaration.lower, &declaration.upper, &declaration.offset,
                             &declaration.multiplier};
  const auto* found = std::find(kConstraints.begin(), kConstraints.end(), name);
  return found == kConstraints.end() ? nullptr : fields[found - kConstraints.begin()];
}

void parse_constraints(Tokens& tokens, Declaration& declaration) {
  const Location location = tokens.take().location;
  const Source& source = tokens.source();
  if (declaration.keyword->is_structured()) {
    source.fail_at(location, "The type ", declaration.keyword->name,
                   " takes no further constraints.");
  }
  do {
    const std::string_view name = tokens.peek().text;
    OptionalExpression* field = constraint_named(name, declaration);
    if (field == nullptr) {
      tokens.fail_expecting("lower, upper, offset or multiplier", suggestion(name, kConstraints));
    }
    if (*field) tokens.fail_here(concat(in_quotes(name), " is given twice."));
    tokens.take();
    tokens.expect("=");
    // No comparisons, because ">" closes the list.
    *field = boxed(parse_operators(tokens, Precedence::kSum));
  } while (tokens.take_if(","));
  tokens.expect(">");

  if (!declaration.offset && !declaration.multiplier) return;
  if (declaration.keyword->is_integer())
    source.fail_at(location, "An int takes no offset or multiplier.");
  if (declaration.lower || declaration.upper) {
    source.fail_at(location,
                   "A variable takes either bounds or an offset and multiplier, not both.");
  }
}

std::vector<Expression> parse_sizes(Tokens& tokens) {
  if (!tokens.take_if("[")) tokens.fail_expecting("sizes in square brackets");
  std::vector<Expression> sizes = parse_expression_list(tokens);
  tokens.expect("]");
  return sizes;
}

void parse_element_sizes(Tokens& tokens, Declaration& declaration) {
  const Form form = declaration.keyword->form;
  const std::string_view name = declaration.keyword->name;
  if (form == Form::kScalar) {
    if (!tokens.at("[")) return;
    tokens.fail_here(concat("The type ", name, " takes no size. Write \"array[N] ", name, " x\"."));
  }
  const Location location = tokens.peek().location;
  declaration.element_sizes = parse_sizes(tokens);
  const std::size_t fewest = form == Form::kMatrix ? 2 : 1;
  const std::size_t most = form == Form::kTall ? 2 : fewest;
  const std::size_t count = declaration.element_sizes.size();
  if (count >= fewest && count <= most) return;
  tokens.source().fail_at(location, "The type ", name, " takes ", fewest < most ? "1 or " : "",
                          counted(most, "size"), ", not ", count, ".");
}

Element element_of(const mixwell::Type& keyword) {
  return element_named(keyword.name)
      .value_or(keyword.form == Form::kVector ? Element::kVector : Element::kMatrix);
}

int checked_rank(const Tokens& tokens, std::size_t rank) {
  if (rank > kMaxArrayRank) tokens.fail_here(too_many_array_indices());
  return static_cast<int>(rank);
}

Declaration parse_sized_type(Tokens& tokens) {
  Declaration declaration;
  if (tokens.take_if("array")) declaration.array_sizes = parse_sizes(tokens);
  const int rank = checked_rank(tokens, declaration.array_sizes.size());
  declaration.keyword = find_type_keyword(tokens.peek().text);
  if (declaration.keyword == nullptr) fail_unknown_type(tokens);
  tokens.take();
  if (tokens.at("<")) parse_constraints(tokens, declaration);
  parse_element_sizes(tokens, declaration);
  declaration.variable.type = {element_of(*declaration.keyword), rank};
  return declaration;
}

}  // namespace

bool at_declaration(const Tokens& tokens) {
  const Token& first = tokens.peek();
  if (first.kind != TokenKind::kName) return false;
  if (first.text == "array" || find_type_keyword(first.text) != nullptr) return true;
  // No statement starts in these ways, so a misspelt type gets a message about types.
  return is_unsupported_type(first.text) ||
         (tokens.peek(1).text == "<" && tokens.peek(3).text == "=");
}

void parse_declarations(Tokens& tokens, std::vector<Statement>& statements) {
  const std::size_t type_position = tokens.position();
  Declaration declaration = parse_sized_type(tokens);
  while (true) {
    declaration.variable = parse_variable(tokens, declaration.variable.type);
    const std::string& name = declaration.variable.name;
    if (tokens.at("[")) {
      tokens.fail_here(concat("Sizes after the name are old syntax. Write \"array[...] ",
                              declaration.keyword->name,
                              declaration.element_sizes.empty() ? " " : "[...] ", name, "\"."));
    }
    if (tokens.at("<")) {
      refuse_arrow(tokens.source(), tokens.peek().location);
      tokens.fail_here("Constraints follow the type, as in \"real<lower=0> x\".");
    }
    if (tokens.take_if("=")) declaration.value = boxed(parse_expression(tokens));
    const Location location = declaration.variable.location;
    statements.push_back({std::move(declaration), location});
    if (!tokens.take_if(",")) break;
    declaration = tokens.reread(type_position, parse_sized_type);
  }
  tokens.expect(";");
}

int parse_array_rank(Tokens& tokens) {
  if (!tokens.take_if("array")) return 0;
  tokens.expect("[");
  std::size_t rank = 1;
  while (tokens.take_if(",")) ++rank;
  if (!tokens.take_if("]")) tokens.fail_expecting("\"]\"", " A function's types have no sizes.");
  return checked_rank(tokens, rank);
}

Type parse_unsized_type(Tokens& tokens) {
  const int rank = parse_array_rank(tokens);
  const mixwell::Type* keyword = find_type_keyword(tokens.peek().text);
  if (keyword == nullptr) fail_unknown_type(tokens);
  const Type type{element_of(*keyword), rank};
  const std::string_view next = tokens.peek(1).text;
  if (next == "[" && (tokens.peek(2).text == "]" || tokens.peek(2).text == ",")) {
    tokens.fail_here(
        concat("Brackets after the type are old syntax. Write \"array[] ", keyword->name, "\"."));
  }
  if (keyword->is_structured() || next == "<" || next == "[") {
    tokens.fail_here(concat("A function's types have no sizes or constraints. Write ",
                            in_quotes(to_string(type)), "."));
  }
  tokens.take();
  return type;
}

Variable parse_variable(Tokens& tokens, Type type) {
  const Token& name = tokens.take_new_name();
  return {std::string(name.text), name.location, type};
}

void fail_unknown_type(const Tokens& tokens) {
  const std::string_view word = tokens.peek().text;
  if (is_unsupported_type(word)) tokens.fail_here(concat("The type ", word, " is not supported."));
  if (word == "array")
    tokens.fail_here("An array of arrays has one list of sizes, as in \"array[2, 3]\".");
  std::vector<std::string_view> names = {"array"};
  for (const mixwell::Type& type : all_types()) names.push_back(type.name);
  tokens.fail_expecting("a type",
                        tokens.peek().kind == TokenKind::kName ? suggestion(word, names) : "");
}

void refuse_arrow(const Source& source, Location location) {
  if (source.text().substr(location).starts_with("<-")) {
    source.fail_at(location, R"("<-" is old syntax. Assign with "=".)");
  }
}

}  // namespace mixwell::syntax
