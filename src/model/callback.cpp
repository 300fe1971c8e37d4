#include "model/callback.h"

#include "support/error.h"

namespace mixwell {

void throw_status(mw_status status, std::string_view callback, const mw_call& call) {
  if (status == MW_ABORT) {
    throw Aborted{concat("the ", callback, " callback aborted",
                         call.message.empty() ? "" : concat(" (", call.message, ")"))};
  }
  fail(MW_ERROR_DENSITY, "The ", callback, " callback returned ", status,
       ". It must return MW_OK, MW_REJECT or MW_ABORT.");
}

}  // namespace mixwell
