#include "vm/format/verifier/verification.h"

#include <cstdio>
#include <cstring>

namespace ruse::vm {

Verification::Verification(const Image& checked, uint32_t size, const WorkingAllocator& allocator, ImageError& error)
    : image(checked),
      tables(checked.tables),
      allocator_(allocator),
      error_(error),
      steps_left_((uint64_t{1} << 26) + uint64_t{64} * size) {}

Verification::~Verification() {
  while (Block* block = blocks_) {
    blocks_ = block->previous;
    allocator_.release(allocator_.user, block, static_cast<size_t>(block->size));
  }
}

void Verification::note_refusal(const char* rule) {
  if (refused_) return;
  refused_ = true;
  char place[64] = "";
  if (code_offset_ != no_index) {
    std::snprintf(place, sizeof place, "%s %u, at byte %u: ", table_, unsigned{row_}, unsigned{code_offset_});
  } else if (table_ != nullptr) {
    std::snprintf(place, sizeof place, "%s %u: ", table_, unsigned{row_});
  }
  error_.kind = ImageError::Kind::invalid;
  std::snprintf(error_.message, sizeof error_.message, "the bytecode is invalid: %s%s", place, rule);
}

bool Verification::spend(uint64_t steps) {
  RUSE_REQUIRE(*this, steps <= steps_left_, "it would take too long to check");
  steps_left_ -= steps;
  return true;
}

bool Verification::lists(Range range, uint32_t count) {
  if (!tables.indices.holds(range) || !spend(range.count)) return false;
  for (const uint32_t index : tables.indices[range]) {
    if (index >= count) return false;
  }
  return true;
}

void* Verification::allocate_bytes(uint64_t size) {
  size += sizeof(Block);
  void* memory = size <= UINT32_MAX ? allocator_.allocate(allocator_.user, static_cast<size_t>(size)) : nullptr;
  if (memory == nullptr) {
    refused_ = true;
    error_.kind = ImageError::Kind::out_of_memory;
    std::snprintf(error_.message, sizeof error_.message, "there is no memory to check the bytecode");
    return nullptr;
  }
  std::memset(memory, 0, static_cast<size_t>(size));
  auto* block = static_cast<Block*>(memory);
  *block = {blocks_, size};
  blocks_ = block;
  return block + 1;
}

}  // namespace ruse::vm
