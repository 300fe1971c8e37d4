#include "cli/library.h"

#include "cli/options.h"

namespace mixwell::cli {

void throw_if(mw_error* error) {
  if (error == nullptr) return;
  const Owned<mw_error, mw_error_free> owner(error);
  if (mw_error_code(error) != MW_ERROR_OPTION) throw Failure(mw_error_message(error));
  throw Failure(with_flags(mw_error_message(error)), kBadUsage);
}

}  // namespace mixwell::cli
