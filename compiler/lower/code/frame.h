// A frame, and the functions that address it: those of a behaviour, those of an agent, or one plain function.
//
// While code is being written, it refers to slots and not to offsets, since it is not yet known which locals must
// outlive a wait. `finish` then gives each slot its storage (registers, scratch or the frame), and rewrites the code.
#pragma once

#include <cassert>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/lower/code/code.h"
#include "compiler/lower/code/frame_allocator.h"

namespace ruse::lower {

// Marks a `wake_at` that is kept only if some condition reads the key or the slot in its `from`.
inline constexpr uint32_t wake_if_watched = 1;

inline Address address_of(SlotId slot) { return {ir::Space::frame, slot}; }

// Fields that `describe` knows by name.
inline constexpr std::string_view armed_name = "#armed", pause_stamp_name = "#paused", ticket_name = "#ticket";

struct Slot {
  enum class Storage : uint8_t { registers, scratch, frame };  // from the cheapest; a use can only raise it

  std::string name;
  const Layout* layout = nullptr;  // null for a state or a child's area
  uint32_t repeat = 1;
  vm::FieldRole role = vm::FieldRole::internal;
  Node* owner = nullptr;
  Storage storage = Storage::registers;
  uint32_t offset = vm::no_index;  // or its first register

  // Of a local.
  Code* code = nullptr;
  BlockId declared_in = 0;
  SlotId below = 0;          // the next on the stack of locals
  size_t states_before = 0;  // how many states its owner had when it was declared; it has no value in those
  bool is_unscoped = false;
  bool is_used = false;
  enum class Scrub : uint8_t { allowed, must_wait, is_due } scrub = Scrub::allowed;  // not while it is half built

  bool must_exist = false;  // a plain entity: the body fails if this is gone while it is live across a wait
  bool is_watched = false;
  uint32_t reads = 0, writes = 0;

  // For patches; see vm::FieldShape.
  vm::FieldMatch match = vm::FieldMatch::by_name;
  uint32_t label = 0;
  const Node* about = nullptr;
  std::optional<InitialValue> start;  // if it does not follow from the role
};

struct NamedSlot {
  std::string name;  // unique in its node
  const Slot* slot;
};

// The variables that a body captures by value, because it outlives the code that starts it.
struct Captures {
  Node* owner = nullptr;
  SlotId first_own_slot = 0;
  std::vector<std::pair<const model::Variable*, Value>> copies;
};

class Frame {
 public:
  explicit Frame(Unit& of) : unit(of), slots_(1) {}

  Unit& unit;
  ir::Arena arena;  // of the functions, until they are finished
  Captures* captures = nullptr;
  uint64_t uncharged_cost = 0;  // see FuelRegion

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
  void label(Address field, uint32_t label, InitialValue start);
  void tie(Address field, vm::FieldMatch match, const Node& part);
  Child add_area(const model::Behaviour* behaviour);

  void bind(const model::Variable* variable, const Value& value) { variables_[variable] = value; }
  Value find(const model::Variable* variable);
  // Unlike `find`, this never captures the variable.
  Value& binding_of(const model::Variable* variable) { return variables_[variable]; }

  // Lays the nodes out side by side, writes their table rows, and moves the functions into the module.
  void finish(const std::vector<Node*>& roots, FrameAllocator& allocator);
  // For functions that have no frame, or that address `size` bytes directly.
  void finish(uint32_t size = 0);

 private:
  void choose_storage();
  void lay_out(Node& node, FrameAllocator& allocator);
  void lay_out_fields(Node& node, FrameAllocator& allocator, bool widest);
  void lay_out_children(Node& node, FrameAllocator& allocator, bool overlaying);
  void lay_out_by_colour(const std::vector<Child>& children, FrameAllocator& allocator);
  void lay_out_scratch();
  void resolve(Code& code);
  void resolve(Code& code, ir::Instruction& instruction);
  void describe(Node& node, uint32_t size);
  [[nodiscard]] std::vector<NamedSlot> fields_of(const Node& node) const;
  vm::Range describe_fields(Node& node, const std::vector<NamedSlot>& fields);
  vm::Range describe_states(const Node& node);
  void describe_shape(const Node& node, const std::vector<NamedSlot>& fields);
  [[nodiscard]] uint32_t offset_of(Address at) const {
    assert(slots_[at.base].offset != vm::no_index && "the slot has been allocated");
    return slots_[at.base].offset + at.offset;
  }
  void move_to_module(uint32_t size);

  std::deque<Slot> slots_;
  std::deque<Code> functions_;
  std::unordered_map<const model::Variable*, Value> variables_;
  uint32_t alignment_ = 1;
};

}  // namespace ruse::lower
