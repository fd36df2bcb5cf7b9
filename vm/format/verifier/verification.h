// What the stages of the verifier share. Each stage may rely on those before it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/format/image.h"

// Leaves the function with `false` unless the condition holds. `rule` says what is wrong.
#define RUSE_REQUIRE(verification, condition, rule) \
  if (!(condition)) return (verification).refuse(rule)

namespace ruse::vm {

// How deep the runtime can recurse into a type or a node, and how many steps that can take.
struct Traversal {
  uint32_t depth, length;
};

// The bytes, from its base, that a node and all that it can run may touch.
struct Extent {
  uint32_t start, end, alignment;
};

// Something that a function's code needs of the agent that runs it.
struct Need {
  enum Kind : uint32_t { function, key, lane, test_runner };
  uint32_t index : 30;
  uint32_t kind : 2;
};

class Verification {
 public:
  Verification(const Image& checked, uint32_t size, const WorkingAllocator& allocator, ImageError& error);
  ~Verification();
  Verification(const Verification&) = delete;
  Verification& operator=(const Verification&) = delete;

  // These say where the next refusal is.
  void enter(const char* table, uint32_t row) {
    table_ = table;
    row_ = row;
    code_offset_ = no_index;
  }
  void enter_instruction(uint32_t offset) { code_offset_ = offset; }

  // Inline, so that no caller has code for a refusal that goes on.
  [[gnu::always_inline]] bool refuse(const char* rule) {
    note_refusal(rule);
    return false;
  }

  // Rows can share ranges, and agents can share code. This refuses an image that does it enough to stall the game.
  bool spend(uint64_t steps);

  // Zeroed, and released with the verification. False if there is no memory.
  template <class Row>
  bool allocate(Row*& rows, uint32_t count) {
    rows = static_cast<Row*>(allocate_bytes(uint64_t{count} * sizeof(Row)));
    return rows != nullptr;
  }

  template <class Row, class Check>
  bool each(const char* table, const View<Row>& rows, Check check) {
    for (uint32_t i = 0; i < rows.size(); ++i) {
      enter(table, i);
      if (!check(*this, rows[i])) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_string(uint32_t index) const { return index < tables.strings.size(); }
  [[nodiscard]] bool is_position(uint32_t index) const { return index < tables.positions.size(); }
  [[nodiscard]] bool is_type(uint32_t index) const { return index < tables.types.size(); }
  [[nodiscard]] bool is_structure(uint32_t index) const {
    return is_type(index) && tables.types[index].kind == TypeKind::structure;
  }

  // Whether this range of `indices` exists, and each of them is less than `count`.
  bool lists(Range range, uint32_t count);

  [[nodiscard]] const FunctionInfo& function_of_entry(uint32_t entry) const {
    return image.functions[image.entries[entry].function];
  }

  const Image& image;
  const Tables<View>& tables;
  Traversal* type_traversals = nullptr;
  Traversal* node_traversals = nullptr;
  Extent* node_extents = nullptr;
  Need* needs = nullptr;
  uint32_t* first_needs = nullptr;  // by function, and then their count

 private:
  struct Block {
    Block* previous;
    uint64_t size;
  };

  void note_refusal(const char* rule);
  void* allocate_bytes(uint64_t size);

  const WorkingAllocator& allocator_;
  ImageError& error_;
  Block* blocks_ = nullptr;
  uint64_t steps_left_;
  const char* table_ = nullptr;
  uint32_t row_ = 0;
  uint32_t code_offset_ = no_index;
  bool refused_ = false;
};

constexpr bool is_alignment(uint32_t value) { return value == 1 || value == 2 || value == 4 || value == 8; }

bool verify_basics(Verification& v);
bool verify_types(Verification& v);
bool verify_declarations(Verification& v);
bool verify_functions(Verification& v);
bool verify_nodes(Verification& v);
bool verify_tooling(Verification& v);
bool verify_encounters(Verification& v);
bool verify_code(Verification& v);
bool verify_agents(Verification& v);
bool verify_naming(Verification& v);
bool verify_patching(Verification& v);

}  // namespace ruse::vm
