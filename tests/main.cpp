#include <gtest/gtest.h>

#include <cstdio>

#include "mixwell.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (mw_instruction_set(nullptr) == nullptr) {
    std::puts("Skipped: this processor lacks the instruction set in MIXWELL_ISA.");
    return 77;
  }
  return RUN_ALL_TESTS();
}
