#include <utility>

#include "language/syntax/parser.h"
#include "language/syntax/words.h"

namespace mixwell::syntax {
namespace {

Function parse_function(Tokens& tokens) {
  Function function;
  function.result = tokens.take_if("void") ? kVoid : parse_unsized_type(tokens);
  const Token& name = tokens.take_new_name();
  function.name = name.text;
  function.location = name.location;
  tokens.expect("(");
  if (!tokens.at(")")) {
    do {
      const bool is_data = tokens.take_if("data");
      function.arguments.push_back({parse_variable(tokens, parse_unsized_type(tokens)), is_data});
    } while (tokens.take_if(","));
  }
  if (tokens.at("|")) tokens.fail_here("A bar belongs in calls. Write a comma here.");
  tokens.expect(")");
  if (!tokens.take_if(";")) function.body = parse_block(tokens);
  return function;
}

// The one or two words before a block's brace.
std::string peek_block_name(const Tokens& tokens) {
  if (tokens.peek(1).kind != TokenKind::kName) return std::string(tokens.peek().text);
  return concat(tokens.peek().text, " ", tokens.peek(1).text);
}

[[noreturn]] void fail_stray_block(const Tokens& tokens) {
  std::vector<std::string_view> names = {"functions"};
  std::string order = "functions";
  for (std::size_t i = 0; i < kBlockCount; ++i) {
    names.push_back(block_name(static_cast<BlockKind>(i)));
    order += concat(", ", names.back());
  }
  const std::string name = peek_block_name(tokens);
  if (std::find(names.begin(), names.end(), name) != names.end()) {
    tokens.fail_here(concat("The ", name,
                            " block is out of place. Blocks come at most once, in the order ",
                            order, "."));
  }
  tokens.fail_expecting("a block such as data, parameters or model", suggestion(name, names));
}

}  // namespace

void parse_program(Program& program) {
  Tokens tokens(program.source);
  if (tokens.take_if("functions")) {
    tokens.expect("{");
    while (!tokens.take_if("}")) program.functions.push_back(parse_function(tokens));
  }
  for (std::size_t i = 0; i < kBlockCount; ++i) {
    if (peek_block_name(tokens) != block_name(static_cast<BlockKind>(i))) continue;
    tokens.take();
    if (tokens.peek().kind == TokenKind::kName) tokens.take();
    program.blocks[i].statements = parse_block(tokens).statements;
  }
  if (!tokens.at_end()) fail_stray_block(tokens);
}

}  // namespace mixwell::syntax
