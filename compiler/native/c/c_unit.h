// One piece of C, while it is written.
#pragma once

#include "compiler/native/generate/unit.h"

namespace ruse::native {

class CUnit final : public Unit {
 public:
  using Unit::Unit;

  std::unique_ptr<FunctionWriter> start_function(FunctionHead head) override;

  std::string rows_name;  // in C
};

}  // namespace ruse::native
