// Recycles the states of a trajectory, so that building one neither allocates nor copies.
#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "support/vector.h"

namespace mixwell {

template <class T>
class Pool {
 public:
  struct alignas(kCacheLine) Slot : T {
    Slot(const T& blank, Pool* owner) : T(blank), pool(owner) {}

    Pool* pool;
    std::size_t references = 0;
    Slot* next_free = nullptr;

    friend void intrusive_ptr_add_ref(Slot* slot) { ++slot->references; }
    friend void intrusive_ptr_release(Slot* slot) {
      if (--slot->references == 0) slot->recycle();
    }
    void recycle() { next_free = std::exchange(pool->free_, this); }
  };
  using Ref = boost::intrusive_ptr<Slot>;

  explicit Pool(T blank) : blank_(std::move(blank)) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  // Holds whatever its last user left. The pool must outlive it.
  Ref take() {
    if (free_ != nullptr) return std::exchange(free_, free_->next_free);
    return slots_.emplace_back(std::make_unique<Slot>(blank_, this)).get();
  }

 private:
  T blank_;
  std::vector<std::unique_ptr<Slot>> slots_;
  Slot* free_ = nullptr;
};

}  // namespace mixwell
