#include "model/variables.h"

#include <utility>

#include "support/text.h"

namespace mixwell {

Variables::Variables(std::vector<Declaration> declarations)
    : declarations_(std::move(declarations)),
      element_names_(mixwell::element_names(declarations_)) {
  for (const Declaration& declaration : declarations_) {
    sizes_.push_back(declaration.sizes());
    const auto item = declaration.structure();
    for (std::size_t k = 0; k < declaration.shape.size() && declaration.items() > 0; ++k) {
      constant_.insert(constant_.end(), declaration.items(), item && item->is_constant(k));
    }
  }
}

std::string Variables::signature() const {
  std::string text;
  for (const Declaration& declaration : declarations_) {
    text += concat(text.empty() ? "" : " ", declaration_text(declaration), ";");
  }
  return text;
}

}  // namespace mixwell
