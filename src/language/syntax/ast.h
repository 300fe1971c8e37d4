// The syntax tree of a Stan program. The parser gives it its shape; the checker adds types, slots,
// callees and ids. After that it never changes, and running it needs no lookup by name.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "language/syntax/source.h"
#include "language/syntax/types.h"

namespace mixwell {
struct Type;
}

namespace mixwell::syntax {

// Limits that let everything walk the tree by recursion.
constexpr int kMaxNesting = 200;  // brackets, prefix operators and statements inside one another
constexpr int kMaxHeight = 2000;  // levels of one expression: a sum has one for each term

// Expressions and statements share one dense numbering from 0.
using NodeId = std::uint32_t;

// A variable's place in its frame. No two variables of a frame share one.
using Slot = std::uint32_t;

struct Callee {
  bool is_user = false;
  std::uint32_t index = 0;  // into Program::functions, or else Builtin::index
};

// ---- Expressions
// --------------------------------------------------------------------------------

enum class Operator : std::uint8_t {
  kNone,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,  // truncates when its type is int; calls mdivide_right between matrices
  kIntDivide,
  kModulus,
  kLeftDivide,
  kEltMultiply,
  kEltDivide,  // truncates when its type is int
  kPower,
  kEltPower,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kEqual,
  kNotEqual,
  kMinus,
  kPlus,
  kNot,
  kTranspose,
};

enum class ExpressionKind : std::uint8_t {
  kLiteral,           // value
  kString,            // name, without its quotes; only directly inside a Print
  kVariable,          // name, slot
  kOperator,          // op, callee (a built-in), and one or two children
  kAnd,               // two children
  kOr,                // two children
  kConditional,       // children: condition, then, else
  kCall,              // name, callee, and the arguments as children
  kTarget,            // target()
  kIndexed,           // one child, and indices; x[i][j] arrives as x[i, j] where that is the same
  kArrayLiteral,      // {a, b}: one or more children
  kRowVectorLiteral,  // [a, b]: any number of scalar children
  kMatrixLiteral,     // [a, b]: one or more row vectors
};

// The most that an expression's variables may depend on, for Stan's rules on sizes and `data`
// arguments. It says nothing of what a call does inside.
enum class Dependence : std::uint8_t {
  kData,
  kNoGradient,  // also ints, generated quantities and arguments marked `data`
  kParameters,
};

struct Expression;
using OptionalExpression = std::unique_ptr<Expression>;

enum class IndexKind : std::uint8_t { kSingle, kMulti, kRange };

struct Index {
  IndexKind kind = IndexKind::kSingle;
  OptionalExpression first;  // the int, the array of ints, or a range's start if it has one
  OptionalExpression last;   // a range's end if it has one
};

struct Expression {
  ExpressionKind kind = ExpressionKind::kLiteral;
  Operator op = Operator::kNone;
  Dependence dependence = Dependence::kData;
  bool has_bar = false;      // a call written f(y | ...)
  std::uint16_t height = 1;  // levels from here down, at most kMaxHeight
  Location location = 0;     // of the operator, the opening bracket or the name
  Type type;
  NodeId id = 0;
  Slot slot = 0;
  Callee callee;
  double value = 0;
  std::vector<Expression> children;
  std::vector<Index> indices;
  std::string name;
};

// Visits an expression's children, then the expressions in its indices.
template <class Node, class Visit>
void for_each_part(Node& expression, Visit visit) {
  for (auto& child : expression.children) visit(child);
  for (auto& index : expression.indices) {
    if (index.first) visit(*index.first);
    if (index.last) visit(*index.last);
  }
}

// ---- Statements
// ---------------------------------------------------------------------------------

struct Statement;

struct Variable {
  std::string name;
  Location location = 0;
  Type type;
  Slot slot = 0;
};

struct Declaration {
  Variable variable;
  const mixwell::Type* keyword = nullptr;  // an entry of all_types()
  std::vector<Expression> array_sizes;
  std::vector<Expression> element_sizes;  // as written, so one for cov_matrix[K]
  // Each is a scalar, or has the variable's whole type.
  OptionalExpression lower, upper, offset, multiplier;
  OptionalExpression value;
};

struct Assignment {
  Expression target;  // a kVariable, or a kIndexed whose child is one
  Expression value;
  Operator op = Operator::kNone;  // for `target op= value`, with its built-in
  Callee callee;
};

// Also `profile(...) { }`, and the empty statement.
struct Block {
  std::vector<Statement> statements;
};

// A whole else-if chain. The bodies match the conditions, with one more for a final `else`.
struct If {
  std::vector<Expression> conditions;
  std::vector<Statement> bodies;
};

struct For {
  Variable variable;
  Expression first, last;
  std::unique_ptr<Statement> body;
};

// Visits an array's first index, a vector's elements, or a matrix's column by column.
struct Foreach {
  Variable variable;
  Expression container;
  std::unique_ptr<Statement> body;
};

struct While {
  Expression condition;
  std::unique_ptr<Statement> body;
};

struct Break {};
struct Continue {};

struct Return {
  OptionalExpression value;
};

struct VoidCall {
  Expression call;
};

// `target += value`, where a container stands for its sum.
struct Increment {
  Expression value;
};

// The callees take the bound, then the density's arguments after its variate.
struct TruncationBound {
  Expression value;  // an int if the variate is discrete, else any scalar
  Callee lcdf, lccdf;
};

struct Tilde {
  Expression density;  // the call f_lpdf(y | ...) or f_lpmf(y | ...)
  bool is_discrete = false;
  std::unique_ptr<TruncationBound> lower, upper;
};

enum class PrintKind : std::uint8_t { kPrint, kReject, kFatalError };

struct Print {
  PrintKind kind = PrintKind::kPrint;
  std::vector<Expression> items;
};

struct Statement {
  std::variant<Block, Declaration, Assignment, If, For, Foreach, While, Break, Continue, Return,
               VoidCall, Increment, Tilde, Print>
      node;
  Location location = 0;
  NodeId id = 0;
};

// ---- Programs
// -----------------------------------------------------------------------------------

struct Argument {
  Variable variable;  // argument i has slot i
  bool is_data = false;
};

struct Function {
  std::string name;
  Location location = 0;
  Type result;
  std::vector<Argument> arguments;
  std::optional<Block> body;  // none for an external function, which a callback supplies
  std::size_t frame_size = 0;
};

enum class BlockKind : std::uint8_t {
  kData,
  kTransformedData,
  kParameters,
  kTransformedParameters,
  kModel,
  kGeneratedQuantities,
};
constexpr std::size_t kBlockCount = 6;

// A block that the text leaves out is empty.
struct ProgramBlock {
  std::vector<Statement> statements;             // declarations included
  std::vector<const Declaration*> declarations;  // those directly among the statements
};

struct Program {
  Source source;
  std::vector<Function> functions{};       // forward declarations are merged with definitions
  std::vector<std::uint32_t> externals{};  // indices of the functions without a body
  std::array<ProgramBlock, kBlockCount> blocks{};
  std::size_t frame_size = 0;  // all blocks share one frame
  NodeId id_count = 0;

  const ProgramBlock& block(BlockKind kind) const { return blocks[static_cast<std::size_t>(kind)]; }
};

}  // namespace mixwell::syntax
