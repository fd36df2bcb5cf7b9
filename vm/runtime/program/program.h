// A loaded program: its image, the engine that runs it, and what is worked out from its tables once.
#pragma once

#include "vm/core/context.h"
#include "vm/format/image.h"
#include "vm/include/ruse.h"
#include "vm/interpreter/interpreter.h"
#include "vm/runtime/base/array.h"
#include "vm/runtime/base/number_index.h"
#include "vm/runtime/base/scan.h"
#include "vm/runtime/base/string_index.h"
#include "vm/runtime/program/action_paths.h"
#include "vm/runtime/program/handles.h"
#include "vm/runtime/program/names.h"
#include "vm/runtime/program/sparse_table.h"

namespace ruse::vm {

using ProgramTables = Tables<View>;

class Program {
 public:
  explicit Program(const ruse_allocator& from) : allocator(from) {}
  Program(const Program&) = delete;

  // Unpacks and verifies the bytecode. `native`, if there is one, is the same program as machine code.
  ruse_status load(const void* bytecode, size_t size, const NativeProgram* native, ruse_error* error);

  [[nodiscard]] const ProgramTables& tables() const { return image.tables; }
  // Puts its bytecode in an empty array. False if there is no memory.
  [[nodiscard]] bool write_file(Array<uint8_t>& file) const;
  [[nodiscard]] size_t size_of_tables() const { return memory_.capacity(); }
  [[nodiscard]] const Binding* linked() const { return native_ != nullptr ? native_->linked : nullptr; }

  [[nodiscard]] StringRows strings() const { return {tables().strings, tables().text.data()}; }
  [[nodiscard]] const char* text(uint32_t string) const { return strings()[string].data(); }
  [[nodiscard]] const char* short_name(uint32_t full_name) const { return names.shortest(full_name); }
  // What people are shown for an agent type, a key, an event, an extern or a type.
  template <class Row>
  [[nodiscard]] const char* name_of(const Row& row) const {
    return text(vm::short_name(tables(), row));
  }
  [[nodiscard]] uint32_t find_string(View<char> text) const { return string_index_.find(strings(), text); }
  [[nodiscard]] bool is_literal(uint32_t string) const {
    const View<uint32_t> numbers = tables().literal_numbers;
    if (numbers.empty()) return string < std::min(tables().program.literal_count, tables().strings.size());
    return string == 0 || (string < numbers.size() && numbers[string] != 0);
  }
  // From a literal's row to the number that stands for it, and back. The second gives no_index if there is none.
  [[nodiscard]] ruse_string literal_number(uint32_t row) const {
    return tables().literal_numbers.empty() ? row : tables().literal_numbers[row];
  }
  [[nodiscard]] uint32_t find_literal(ruse_string number) const {
    if (tables().literal_numbers.empty() || number == 0) return is_literal(number) ? number : no_index;
    return literal_index_.find(tables().literal_numbers, number);
  }
  [[nodiscard]] ruse_position position(uint32_t row) const;

  // The first row with this name, or no_index.
  template <class Row>
  uint32_t find(View<Row> rows, const char* name) const {
    const uint32_t string = name != nullptr ? find_string(view_of(name)) : no_index;
    for (uint32_t row = 0; string != no_index && row < rows.size(); ++row) {
      if (rows[row].name == string) return row;
    }
    return no_index;
  }

  [[nodiscard]] bool carries(uint32_t type, uint32_t key) const { return key_table_.has(type, key); }
  [[nodiscard]] bool is_carried_by_any(uint32_t key) const { return is_carried_[key] != 0; }
  // By key: where an agent of this type keeps it, if it carries it. A shared key or a world sense lies elsewhere.
  [[nodiscard]] const uint32_t* key_offsets(uint32_t type) const {
    return key_offsets_.data() + key_table_.start(type);
  }
  // Whether a write by the game that changes the key must wake an agent of this type.
  [[nodiscard]] bool is_watched(uint32_t type, uint32_t key) const {
    return carries(type, key) && is_watched_[key_table_.start(type) + key] != 0;
  }
  [[nodiscard]] bool listens_for(uint32_t type, uint32_t event) const { return event_table_.has(type, event); }
  [[nodiscard]] bool shares_entities(uint32_t type) const { return agent_types_[type].shares_entities; }
  [[nodiscard]] bool has_shared_keys(uint32_t type) const { return agent_types_[type].has_shared_keys; }
  [[nodiscard]] const uint8_t* new_agent(uint32_t type) const { return blanks_.data() + agent_types_[type].blank; }
  [[nodiscard]] const uint8_t* new_team() const { return blanks_.data(); }
  // As an agent of this type starts it.
  [[nodiscard]] const uint8_t* new_team(uint32_t type) const { return blanks_.data() + agent_types_[type].blank_team; }

  // The world senses lie in one block. These give it as it starts, and where a key of that kind lies in it.
  [[nodiscard]] const Array<uint8_t>& new_world_senses() const { return new_world_senses_; }
  [[nodiscard]] uint32_t world_offset(uint32_t key) const { return world_offsets_[key]; }

  [[nodiscard]] bool holds_entities(uint32_t value_type) const { return holds_entities_[value_type] != 0; }
  // What visiting each part of a value may take, in the units of Context::work.
  [[nodiscard]] int64_t work_to_walk(uint32_t value_type) const { return walk_work_[value_type]; }
  [[nodiscard]] uint32_t size_of(uint32_t value_type) const { return tables().types[value_type].size; }
  [[nodiscard]] uint32_t key_size(uint32_t key) const { return size_of(tables().keys[key].type); }
  [[nodiscard]] uint32_t event_size(uint32_t event) const { return size_of(tables().events[event].fields_type); }

  void run(uint32_t entry, Context& context, uint8_t* agent, uint8_t* frame, int32_t argument) const {
    if (native_ != nullptr && native_->entries[entry] != nullptr) {
      return native_->entries[entry](&context, agent, frame, argument);
    }
    run_entry(image, entry, &context, agent, frame, argument);
  }
  uint32_t visit(uint32_t type, Context& context, const uint32_t* slots, uint32_t count) const {
    if (native_ != nullptr) return native_->visits[type](&context, slots, count);
    return run_visits(image, type, &context, slots, count);
  }

  const ruse_allocator allocator;
  Image image{};
  Names names{*this, allocator};
  Handles handles{*this, allocator};
  ActionPaths action_paths{allocator};
  // A row for each agent type. A world fills their cells, for Context::senses and Context::lanes.
  SparseTable sense_table{allocator};
  SparseTable lane_table{allocator};
  Scans scans{};
  uint32_t largest_value = 0;  // of a key or an event
  uint32_t largest_spawn = 0;  // of the values of a `spawn`
  uint32_t longest_print = 0;
  bool is_slice = false;  // it is the part of a program that a save holds

 private:
  struct AgentType {
    size_t blank;
    size_t blank_team;
    bool has_shared_keys;
    bool shares_entities;  // some shared key that it carries can hold one
  };

  [[nodiscard]] bool index_agent_types();
  [[nodiscard]] bool index_values();
  [[nodiscard]] bool lay_out_world_senses();
  [[nodiscard]] uint32_t measure_walk(const TypeInfo& type) const;
  ruse_status make_blanks(ruse_error* error);

  const NativeProgram* native_ = nullptr;
  Array<uint8_t> old_file_{allocator};
  Array<uint8_t> memory_{allocator};  // of the image's tables
  StringIndex string_index_{allocator};
  NumberIndex literal_index_{allocator};
  Array<AgentType> agent_types_{allocator};
  SparseTable key_table_{allocator};
  SparseTable event_table_{allocator};
  Array<uint32_t> key_offsets_{allocator};  // by cell
  Array<uint8_t> is_watched_{allocator};    // likewise
  Array<uint8_t> is_carried_{allocator};
  Array<uint32_t> world_offsets_{allocator};
  Array<uint8_t> new_world_senses_{allocator};
  Array<uint8_t> holds_entities_{allocator};
  Array<uint32_t> walk_work_{allocator};
  Array<uint8_t> blanks_{allocator};  // a new team; then for each type a new agent, and any team of its own
};

// As Program::write_file, for any image.
[[nodiscard]] bool write_file(const Image& image, Array<uint8_t>& file);

}  // namespace ruse::vm

struct ruse_program : ruse::vm::Program {
  using Program::Program;
};
