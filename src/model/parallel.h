// Work that calls a model's callbacks from several threads.
#pragma once

#include <cstddef>
#include <functional>

#include "model/model.h"

namespace mixwell {

// Calls work(i) for each i below `count`, each on a thread of its own: the host's if the model
// names them. They may also run one by one, so none may wait for another. The exception of the
// lowest i that threw is passed on.
void run_in_parallel(const Model& model, std::size_t count,
                     const std::function<void(std::size_t)>& work);

}  // namespace mixwell
