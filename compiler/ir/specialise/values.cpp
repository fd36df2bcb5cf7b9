#include "compiler/ir/specialise/values.h"

namespace ruse::ir {

Value Constants::find_in_pool(const Operand& constant) {
  const auto [row, is_new] =
      index_[static_cast<int>(constant.type)].try_emplace(constant.bits, static_cast<Value>(pool_.size() << 2 | 3));
  if (is_new) pool_.push_back(constant);
  return row->second;
}

}  // namespace ruse::ir
