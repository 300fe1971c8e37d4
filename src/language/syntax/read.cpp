#include "language/syntax/read.h"

#include "language/syntax/checker.h"
#include "language/syntax/parser.h"

namespace mixwell::syntax {
namespace {

void require_only_declarations(const Context& context, const ProgramBlock& block) {
  for (const Statement& statement : block.statements) {
    const auto* braces = std::get_if<Block>(&statement.node);
    const bool is_empty = braces != nullptr && braces->statements.empty();
    if (is_empty || std::holds_alternative<Declaration>(statement.node)) continue;
    context.source.fail_at(statement.location, "The ", block_name(context.block),
                           " block holds only declarations. Move this statement to a later block.");
  }
}

void check_block(Context& context, ProgramBlock& block) {
  if (context.in(BlockKind::kData) || context.in(BlockKind::kParameters))
    require_only_declarations(context, block);
  const bool is_local = context.in(BlockKind::kModel);
  const std::size_t mark = context.scope.mark();
  check_statements(context, block.statements, is_local ? Role::kLocal : Role::kTopLevel);
  if (is_local) context.scope.close(mark);
  for (const Statement& statement : block.statements) {
    if (const auto* declaration = std::get_if<Declaration>(&statement.node))
      block.declarations.push_back(declaration);
  }
}

void relocate(Expression& expression, Location location) {
  expression.location = location;
  for_each_part(expression, [&](Expression& part) { relocate(part, location); });
}

}  // namespace

Program read_program(std::string_view text, std::string_view file_name, const Builtins& builtins) {
  Program program{Source(text, file_name)};
  parse_program(program);
  merge_forward_declarations(program.source, program.functions);

  Overloads overloads(program.source, program.functions, builtins);
  for (std::uint32_t i = 0; i < program.functions.size(); ++i) {
    Function& function = program.functions[i];
    Context context{program.source, overloads, program.id_count, &function};
    check_function(context, function);
    if (!function.body) program.externals.push_back(i);
  }

  Context context{program.source, overloads, program.id_count};
  for (std::size_t i = 0; i < kBlockCount; ++i) {
    context.block = static_cast<BlockKind>(i);
    check_block(context, program.blocks[i]);
  }
  program.frame_size = context.scope.frame_size();
  return program;
}

std::vector<Expression> read_result_sizes(std::string_view text, const Program& program,
                                          const Function& function, const Builtins& builtins,
                                          NodeId& next_id) {
  const Source source(text, concat("result sizes of ", function.name));
  Tokens tokens(source);
  std::vector<Expression> sizes;
  if (!tokens.at_end()) sizes = parse_expression_list(tokens);
  if (!tokens.at_end()) tokens.fail_expecting("\",\"");
  if (std::ssize(sizes) != function.result.rank()) {
    source.fail_at(0, "A result of type ", to_string(function.result), " has ",
                   counted(function.result.rank(), "size"), ", not ", sizes.size(), ".");
  }

  Overloads overloads(source, program.functions, builtins);
  Context context{source, overloads, next_id, &function};
  declare_arguments(context);
  for (Expression& size : sizes) {
    check_int(context, size, "A size");
    relocate(size, function.location);
  }
  return sizes;
}

}  // namespace mixwell::syntax
