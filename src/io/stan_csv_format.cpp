#include "io/stan_csv_format.h"

#include <algorithm>

#include "support/error.h"

namespace mixwell::io {
namespace {

// Other readers take every dot to begin an index, so b[1].proposal__ is written b_proposal__.1.
constexpr std::string_view kProposal = ".proposal__";
constexpr std::string_view kProposalInCsv = "_proposal__";

// Where the indices begin in a name such as "L.2.1", or else its size.
std::size_t start_of_indices(std::string_view name) {
  std::size_t start = name.size();
  while (start > 0) {
    const std::size_t dot = name.find_last_not_of("0123456789", start - 1);
    if (dot == std::string_view::npos || dot + 1 == start || name[dot] != '.') break;
    start = dot;
  }
  return start;
}

}  // namespace

std::string csv_name(std::string_view element) {
  const bool is_proposal = element.ends_with(kProposal);
  std::string name(element.substr(0, element.size() - (is_proposal ? kProposal.size() : 0)));
  if (const std::size_t open = name.find('['); open != std::string::npos && name.ends_with(']')) {
    name.pop_back();
    name[open] = '.';
    std::replace(name.begin() + static_cast<std::ptrdiff_t>(open), name.end(), ',', '.');
  }
  if (name.empty() || name.find_first_of(",\"#\r\n") != std::string::npos) {
    fail(MW_ERROR_ARGUMENT, "Stan CSV cannot hold a column named \"", element, "\". Rename it.");
  }
  if (!is_proposal) return name;
  const std::size_t start = start_of_indices(name);
  return concat(name.substr(0, start), kProposalInCsv, name.substr(start));
}

std::string element_from_csv(std::string_view name) {
  std::string_view variable = name.substr(0, start_of_indices(name));
  std::string indices(name.substr(variable.size()));
  if (!indices.empty()) {
    std::ranges::replace(indices, '.', ',');
    indices.front() = '[';
    indices += ']';
  }
  const bool is_proposal = variable.ends_with(kProposalInCsv);
  if (is_proposal) variable.remove_suffix(kProposalInCsv.size());
  return concat(variable, indices, is_proposal ? kProposal : "");
}

}  // namespace mixwell::io
