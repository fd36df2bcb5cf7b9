// The functions that share one base: those of a behaviour, of an agent, or a lone function.
//
// Their code names slots. Only when all of it is written is it known which locals need a place in the frame, and so
// where anything lies; `finish` then turns the rest into registers or scratch, and the slots into offsets.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/lower/code/code.h"
#include "compiler/lower/code/room.h"

namespace ruse::lower {

// Marks a `wake_at` that stays only if a condition reads the key or slot in its `from`.
inline constexpr uint32_t wake_if_watched = 1;

inline Address address_of(SlotId slot) { return {ir::Space::frame, slot}; }

// Fields that `describe` knows by name.
inline constexpr std::string_view armed_name = "#armed", pause_stamp_name = "#paused", ticket_name = "#ticket";

struct Slot {
  enum class Home : uint8_t { registers, scratch, frame };  // each use can only move it further on

  std::string name;
  const Layout* layout = nullptr;  // null for a state or a child's area
  uint32_t repeat = 1;
  vm::FieldRole role = vm::FieldRole::internal;
  Node* owner = nullptr;
  Home home = Home::registers;
  uint32_t offset = vm::no_index;  // or its first register

  // Of a local.
  Code* code = nullptr;
  BlockId declared_in = 0;
  SlotId below = 0;
  size_t states_before = 0;  // of its owner, which it has no value in
  bool lasts = false;
  bool is_used = false;

  bool is_guarded = false;  // a plain entity: the body fails when it wakes with a use of it ahead
  bool is_watched = false;
  uint32_t reads = 0, writes = 0;

  // For patches; see vm::FieldShape.
  vm::FieldMatch match = vm::FieldMatch::by_name;
  uint32_t label = 0;
  const Node* about = nullptr;
  std::optional<Start> start;  // if its role does not settle it
};

struct NamedSlot {
  std::string name;  // unique in its node
  const Slot* slot;
};

// A body that outlives the code that starts it takes copies of the variables that it uses from there.
struct Imports {
  Node* owner = nullptr;
  SlotId first_own_slot = 0;
  std::vector<std::pair<const model::Variable*, Value>> copies;
};

class Frame {
 public:
  explicit Frame(Unit& of) : unit(of), slots_(1) {}

  Unit& unit;
  ir::Arena arena;  // of the functions, until they are finished
  Imports* imports = nullptr;
  uint64_t unpaid_parts = 0;  // see Stretch

  Code& add_function(std::string name, Span span, Node* owner, uint32_t index = vm::no_index);
  // It has its first two states. `parent` is null for a behaviour, or an agent's stack.
  Node& add_node(vm::NodeKind kind, std::string name, Span span, Node* parent);

  SlotId add_slot(Slot slot);
  Slot& slot(SlotId id) { return slots_[id]; }
  [[nodiscard]] SlotId slot_count() const { return static_cast<SlotId>(slots_.size()); }
  Value add_field(Node& owner, std::string name, const Layout& layout, vm::FieldRole role, uint32_t repeat = 1);
  Address add_byte(Node& owner, std::string name);
  Address add_stamp(Node& owner, std::string name);
  Address add_instant(Node& owner, std::string name);
  // These tell a patch which clause, or which of the node's parts, a field is for.
  void label(Address field, uint32_t label, Start start);
  void tie(Address field, vm::FieldMatch match, const Node& part);
  Child add_area(const model::Behaviour* behaviour);

  void bind(const model::Variable* variable, const Value& value) { variables_[variable] = value; }
  Value find(const model::Variable* variable);
  // What it is bound to, if anything, even if that is outside the body.
  Value& binding_of(const model::Variable* variable) { return variables_[variable]; }

  // Lays the nodes out side by side in the room, describes them, and hands the functions to the module.
  void finish(const std::vector<Node*>& roots, Room& room);
  // For functions that have no frame, or that address `size` bytes directly.
  void finish(uint32_t size = 0);

 private:
  void choose_homes();
  void place(Node& node, Room& room);
  void place_fields(Node& node, Room& room, bool widest);
  void place_children(Node& node, Room& room, bool overlaying);
  void place_berths(const std::vector<Child>& children, Room& room);
  void place_scratch();
  void resolve(Code& code);
  void resolve(Code& code, ir::Instruction& instruction);
  void describe(Node& node, uint32_t size);
  [[nodiscard]] std::vector<NamedSlot> fields_of(const Node& node) const;
  vm::Range describe_fields(Node& node, const std::vector<NamedSlot>& fields);
  vm::Range describe_states(const Node& node);
  void describe_shape(const Node& node, const std::vector<NamedSlot>& fields);
  [[nodiscard]] uint32_t offset_of(Address at) const { return slots_[at.base].offset + at.offset; }
  void hand_over(uint32_t size);

  std::deque<Slot> slots_;
  std::deque<Code> functions_;
  std::unordered_map<const model::Variable*, Value> variables_;
  uint32_t alignment_ = 1;
};

}  // namespace ruse::lower
