#include "graph/memo.h"

#include <cstring>
#include <utility>

namespace mixwell::graph {
namespace {

void write(std::string& key, std::size_t position, Real value) {
  std::memcpy(&key[position * sizeof value], &value, sizeof value);
}

// The guard, the inputs and then the job.
std::string key_of(const Memo::Question& question) {
  std::string key((1 + question.inputs.size) * sizeof(Real), '\0');
  write(key, 0, question.guard);
  for (std::size_t i = 0; i < question.inputs.size; ++i) write(key, 1 + i, question.inputs[i]);
  return key.append(question.job);
}

}  // namespace

const std::vector<Real>* Memo::find(const Question& question) const {
  std::string key = key_of(question);
  auto found = answers_.find(key);
  if (found == answers_.end() && !question.guard.is_constant()) {
    write(key, 0, 1);
    found = answers_.find(key);
  }
  return found == answers_.end() ? nullptr : &found->second;
}

void Memo::keep(const Question& question, std::vector<Real> answer) {
  // A loop may also ask something new each time. The limit leaves room for a few large matrices.
  constexpr std::size_t kMostReals = std::size_t{1} << 22;
  const std::size_t reals = question.inputs.size + answer.size();
  if (reals_held_ > kMostReals + 8 * reals) *this = {};
  reals_held_ += reals;
  answers_.emplace(key_of(question), std::move(answer));
}

std::size_t Memo::count(const Question& question) { return ++counts_[key_of(question)]; }

}  // namespace mixwell::graph
