// An iteration that gives each block its turn. A block has a Method of its own, which sees either
// the block's coordinates alone or, if it is the user's, all the declared values.
//
// Each turn is a step of the chain, so that a block's method may change its saved state at the end
// of its turn. All steps of a sweep but the last return an unfinished Transition.
#pragma once

#include <memory>

#include "samplers/blocks/move_watch.h"
#include "samplers/method.h"

namespace mixwell {

std::unique_ptr<Method> make_sweep(const Settings& settings);

// Of a method made by the above.
const MoveWatch& watch_of(const Method& sweep);

}  // namespace mixwell
