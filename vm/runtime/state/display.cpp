#include "vm/runtime/state/display.h"

#include "vm/runtime/state/scrub.h"

namespace ruse::vm {
namespace {

class ValueWriter {
 public:
  ValueWriter(Text& text, const State& state, Spelling spelling)
      : text_(text), state_(state), source_(spelling == Spelling::source) {}

  void write(uint32_t type, const uint8_t* value) {
    const TypeInfo& info = tables_.types[type];
    switch (info.kind) {
      case TypeKind::boolean: return text_.add(*value != 0 ? "true" : "false");
      case TypeKind::integer: return text_.add_integer(load<int32_t>(value));
      case TypeKind::real: return text_.add_float(load<float>(value));
      case TypeKind::time: return text_.add_time(load<int64_t>(value));
      case TypeKind::vec3: return write_vec3(value);
      case TypeKind::string: return write_string(load<ruse_string>(value));
      case TypeKind::entity: return text_.add({"#", index_of(load<ruse_entity>(value))});
      case TypeKind::optional: return is_present(info, value) ? write(info.element, value) : text_.add("none");
      case TypeKind::enumeration: return write_member(info, load<uint32_t>(value));
      case TypeKind::structure: return write_structure(info, value);
      case TypeKind::list:
      case TypeKind::map: return write_items(info, value);
    }
  }

 private:
  [[nodiscard]] bool is_present(const TypeInfo& type, const uint8_t* value) const {
    return is_optional_entity(tables_, type) ? state_.entities.alive(load<ruse_entity>(value))
                                             : value[type.element_offset] != 0;
  }

  void write_vec3(const uint8_t* value) {
    for (size_t axis = 0; axis < 3; ++axis) {
      text_.add(axis == 0 ? "vec3(" : ", ");
      text_.add_float(load<float>(value + axis * sizeof(float)));
    }
    text_.add(")");
  }

  void write_string(ruse_string string) {
    const View<char> characters = state_.strings.text_of(state_.program, string);
    if (source_) text_.add("\"");
    text_.add(characters.data(), characters.size());
    if (source_) text_.add("\"");
  }

  // By its size, so that once the text is full a long name takes no time.
  void write_name(uint32_t string) {
    const View<char> name = state_.program.strings()[string];
    text_.add(name.data(), name.size());
  }

  void write_member(const TypeInfo& type, uint32_t value) {
    const FieldInfo* member = find_member(tables_, type, value);
    if (member == nullptr) return text_.add_integer(static_cast<int32_t>(value));
    if (source_) text_.add(".");
    write_name(member->name);
  }

  void write_structure(const TypeInfo& type, const uint8_t* value) {
    const char* separator = "";
    write_name(short_name(tables_, type));
    text_.add("(");
    for (const FieldInfo& field : tables_.fields[type.fields]) {
      text_.add(std::exchange(separator, ", "));
      write_name(field.name);
      if (field.name != 0) text_.add(": ");
      write(field.type, value + field.offset);
    }
    text_.add(")");
  }

  void write_items(const TypeInfo& type, const uint8_t* value) {
    text_.add("[");
    for (uint32_t index = 0; index < item_count(type, value); ++index) {
      if (index != 0) text_.add(", ");
      if (type.kind == TypeKind::map) {
        write(type.key, value + type.key_offset + index * tables_.types[type.key].size);
        text_.add(": ");
      }
      write(type.element, value + type.element_offset + index * tables_.types[type.element].size);
    }
    text_.add("]");
  }

  Text& text_;
  const State& state_;
  const ProgramTables& tables_ = state_.program.tables();
  bool source_;
};

void start_line(Text& text, uint32_t depth) {
  for (uint32_t level = 0; level < depth; ++level) text.add("  ");
}

void write_queue(Text& text, const Program& program, const Node& node, uint32_t depth) {
  if (node.queued(0) == no_index) return;
  start_line(text, depth);
  for (uint32_t index = 0; node.queued(index) != no_index; ++index) {
    text.add({index == 0 ? "queued: " : ", ", program.text(node.queued(index))});
  }
  text.add("\n");
}

void write_tree(Text& text, const State& state, const Node& node, uint32_t depth) {
  const uint32_t place = node.state();
  if (place == 0) return;
  const NodeKind kind = node.info->kind;
  if (is_behaviour(kind) || kind == NodeKind::state || (kind == NodeKind::interrupt && node.info->name != 0)) {
    start_line(text, depth++);
    write_node(text, state, node);
    text.add("\n");
  }
  if (const uint32_t waiting = node.state_info(place).text; waiting != 0 && node.children(place).empty()) {
    start_line(text, depth);
    text.add({state.program.text(waiting), "\n"});
  }
  for (const ChildInfo& child : node.children(place)) write_tree(text, state, node.child(child), depth);
  write_queue(text, state.program, node, depth);
}

}  // namespace

void write_value(Text& text, const State& state, uint32_t type, const uint8_t* value, Spelling spelling) {
  ValueWriter(text, state, spelling).write(type, value);
}

void write_print(Text& text, const State& state, const FormatInfo& format, const uint8_t* values) {
  const ProgramTables& tables = state.program.tables();
  const View<FieldInfo> fields = tables.fields[tables.types[format.values_type].fields];
  for (uint32_t index = 0; index < format.pieces.count; ++index) {
    const View<char> piece = state.program.strings()[tables.indices[format.pieces.first + index]];
    text.add(piece.data(), piece.size());
    if (index < fields.size())
      write_value(text, state, fields[index].type, values + fields[index].offset, Spelling::printed);
  }
}

void write_node(Text& text, const State& state, const Node& node) {
  // A name holds the arguments that are fixed at compile time, as in "KeepTarget(nearest_foe)".
  const View<char> name =
      state.program
          .strings()[node.info->kind != NodeKind::state ? short_name(*node.tables, *node.info) : node.info->name];
  bool has_arguments = is_behaviour(node.info->kind) && !name.empty() && name[name.size() - 1] == ')';
  text.add(name.data(), name.size() - (has_arguments ? 1 : 0));
  for (const FieldInfo& field : node.fields()) {
    if (field.role != FieldRole::argument) continue;
    text.add(std::exchange(has_arguments, true) ? ", " : "(");
    write_value(text, state, field.type, node.base + field.offset, Spelling::source);
  }
  if (has_arguments) text.add(")");
}

void write_agent(Text& text, const State& state, const Agent& agent) {
  for (const StackInfo& stack : agent.population->stacks()) {
    write_tree(text, state, Node::of_stack(state.program.tables(), stack, agent.bytes()), 0);
  }
}

}  // namespace ruse::vm
