// Which words of each row refer to other rows. The linker renumbers them, and a save follows them to find the part of
// a program that it needs. Each function names all of its row's fields, so a new field does not compile until this file
// says what it is.
//
// A visitor has these four calls, and may change the numbers that it is given by reference:
//   row(table, index)             one row, or no_index
//   rows(table, first, count)     rows that lie together
//   list(table, first, count)     so many of `indices`, each of which is a row of the table
//   constants(offset, size)       bytes of `constants`
#pragma once

#include <initializer_list>
#include <type_traits>

#include "vm/core/context.h"
#include "vm/format/image.h"
#include "vm/format/operands.h"

namespace ruse::vm {

// For a `list` whose numbers are no rows, and for operands that name none. Nothing refers to text by a single index.
inline constexpr Table no_table = Table::text;

// The table that the index of a service is a row of.
constexpr Table table_of(Service service) {
  switch (service) {
    case Service::raise:
    case Service::send_team:
    case Service::send: return Table::events;
    case Service::spawn: return Table::spawns;
    case Service::destroy: return Table::destroys;
    case Service::is_running: return Table::questions;
    case Service::scrub: return Table::types;
    case Service::print: return Table::formats;
    case Service::trace: return Table::traces;
    case Service::test_step: return Table::test_steps;
    case Service::stack_ended: return Table::stacks;
    default: return no_table;
  }
}

// The same for an operand's Part::value, unless it is a service.
constexpr Table table_of(Role role) {
  switch (role) {
    case Role::callee: return Table::functions;
    case Role::sense: return Table::keys;
    case Role::lane: return Table::lanes;
    case Role::any_extern:
    case Role::extern_function:
    case Role::extern_action: return Table::externs;
    default: return no_table;
  }
}

constexpr Table table_of_subject(TraceKind kind) {
  switch (kind) {
    case TraceKind::skipped: return Table::positions;
    case TraceKind::transition: return Table::strings;
    case TraceKind::weighed:
    case TraceKind::scaled:
    case TraceKind::offered:
    case TraceKind::limited:
    case TraceKind::cooling: return Table::options;
    default: return Table::nodes;
  }
}

void visit_references(StringInfo& row, auto& v) {
  auto& [offset, size] = row;
  v.rows(Table::text, offset, size + 1);
}

void visit_references(Position& row, auto& v) {
  auto& [file, line, column] = row;
  v.row(Table::strings, file);
}

void visit_references(TypeInfo& row, auto& v) {
  auto& [kind, name, size, alignment, element, key, capacity, element_offset, key_offset, fields] = row;
  v.row(Table::strings, name);
  v.row(Table::types, element);
  v.row(Table::types, key);
  if (kind == TypeKind::enumeration) v.list(no_table, key_offset, fields.count);
  v.rows(Table::fields, fields.first, fields.count);
}

void visit_references(FieldInfo& row, auto& v) {
  auto& [name, type, offset, role, repeat] = row;
  v.row(Table::strings, name);
  v.row(Table::types, type);
}

void visit_references(KeyInfo& row, auto& v) {
  auto& [name, kind, type, team_offset, watched] = row;
  v.row(Table::strings, name);
  v.row(Table::types, type);
}

void visit_references(LaneInfo& row, auto& v) {
  auto& [key, above] = row;
  v.row(Table::keys, key);
}

void visit_references(EventInfo& row, auto& v) {
  auto& [name, fields_type] = row;
  v.row(Table::strings, name);
  v.row(Table::types, fields_type);
}

void visit_references(ExternInfo& row, auto& v) {
  auto& [name, kind, arguments_type, result_type, has_stand_in, used, position] = row;
  v.row(Table::strings, name);
  v.row(Table::types, arguments_type);
  v.row(Table::types, result_type);
  v.row(Table::positions, position);
}

void visit_references(NodeInfo& row, auto& v) {
  auto& [kind, name, position, state_offset, state_size, states, fields, queue, extern_index, record_offset, frame_size,
         shape_low, shape_high, abort_entry, restart_state, colour] = row;
  v.row(Table::strings, name);
  v.row(Table::positions, position);
  v.rows(Table::states, states.first, states.count);
  v.rows(Table::fields, fields.first, fields.count);
  v.list(Table::strings, queue.steps.first, queue.steps.count);
  v.row(Table::externs, extern_index);
  v.row(Table::entries, abort_entry);
}

void visit_references(StateInfo& row, auto& v) {
  auto& [text, position, children] = row;
  v.row(Table::strings, text);
  v.row(Table::positions, position);
  v.rows(Table::children, children.first, children.count);
}

void visit_references(ChildInfo& row, auto& v) {
  auto& [node, offset] = row;
  v.row(Table::nodes, node);
}

void visit_references(CarriedKey& row, auto& v) {
  auto& [key, offset] = row;
  v.row(Table::keys, key);
}

void visit_references(StackInfo& row, auto& v) {
  auto& [node, behaviours] = row;
  v.row(Table::nodes, node);
  v.list(Table::strings, behaviours.first, behaviours.count);
}

void visit_references(AgentInfo& row, auto& v) {
  auto& [name, position, size, keys, lanes, events, stacks, holds_entities, starts_shared_keys, initialise, start,
         sweep, event, walk, abort] = row;
  v.row(Table::strings, name);
  v.row(Table::positions, position);
  v.rows(Table::carried_keys, keys.first, keys.count);
  v.list(Table::lanes, lanes.first, lanes.count);
  v.list(Table::events, events.first, events.count);
  v.rows(Table::stacks, stacks.first, stacks.count);
  for (uint32_t* entry : {&initialise, &start, &sweep, &event, &walk, &abort}) v.row(Table::entries, *entry);
}

void visit_references(FormatInfo& row, auto& v) {
  auto& [pieces, values_type] = row;
  v.list(Table::strings, pieces.first, pieces.count);
  v.row(Table::types, values_type);
}

void visit_references(OptionInfo& row, auto& v) {
  auto& [text, position] = row;
  v.row(Table::strings, text);
  v.row(Table::positions, position);
}

void visit_references(TraceInfo& row, auto& v) {
  auto& [kind, position, text, subject, list, values_type] = row;
  v.row(Table::positions, position);
  v.row(Table::strings, text);
  v.row(table_of_subject(kind), subject);
  if (kind == TraceKind::calling || kind == TraceKind::offered) {
    v.list(Table::strings, list.first, list.count);
  } else {
    v.rows(Table::options, list.first, list.count);
  }
  v.row(Table::types, values_type);
}

void visit_references(FunctionInfo& row, auto& v) {
  auto& [name, position, code, registers, parameter_count, result, frame_size, scratch_size, frame_start,
         frame_alignment, work] = row;
  v.row(Table::strings, name);
  v.row(Table::positions, position);
  v.rows(Table::code, code.first, code.count);
  v.rows(Table::register_types, registers.first, registers.count);
}

void visit_references(EntryInfo& row, auto& v) {
  auto& [function] = row;
  v.row(Table::functions, function);
}

void visit_references(ShortName& row, auto& v) {
  auto& [kind, name, text] = row;
  v.row(Table::strings, name);
  v.row(Table::strings, text);
}

void visit_references(PrivateName& row, auto& v) {
  auto& [kind, name] = row;
  v.row(Table::strings, name);
}

void visit_references(RenameInfo& row, auto& v) {
  auto& [kind, owner, before, after] = row;
  for (uint32_t* string : {&owner, &before, &after}) v.row(Table::strings, *string);
}

void visit_references(NodeShape& row, auto& v) {
  auto& [low, high, label, first_mention, mention_count, first_cleanup, cleanup_count, first_arm, arm_count] = row;
  v.row(Table::labels, label);
  v.rows(Table::shape_mentions, first_mention, mention_count);
  v.rows(Table::shared_cleanups, first_cleanup, cleanup_count);
  v.rows(Table::arms, first_arm, arm_count);
}

void visit_references(StateShape& row, auto& v) {
  auto& [number, child, overlay] = row;
  v.row(Table::nodes, child);
  v.row(Table::nodes, overlay);
}

void visit_references(FieldShape& row, auto& v) {
  auto& [match, subject, start, start_size] = row;
  if (match != FieldMatch::by_name) v.row(match == FieldMatch::by_label ? Table::labels : Table::nodes, subject);
  if (start < empty_start) v.constants(start, start_size);
}

void visit_references(ArmShape& row, auto& v) {
  auto& [label, place, first_state, state_count] = row;
  v.row(Table::labels, label);
}

void visit_references(Label& row, auto& /*v*/) { [[maybe_unused]] auto& [hashes] = row; }

void visit_references(ShapeMention& mention, auto& v) {
  auto& [kind, row, place] = mention;
  using Kind = ShapeMention::Kind;
  v.row(kind == Kind::key ? Table::keys : kind == Kind::external ? Table::externs : Table::nodes, row);
}

void visit_references(SharedCleanup& row, auto& v) {
  auto& [field, value, key] = row;
  v.row(Table::keys, key);
}

void visit_references(WorldSenseInfo& row, auto& v) {
  auto& [key, start, start_size] = row;
  v.row(Table::keys, key);
  v.constants(start, start_size);
}

void visit_references(SpawnInfo& row, auto& v) {
  auto& [agent, first_key, key_count, values_type, position, used] = row;
  v.row(Table::agents, agent);
  v.list(Table::keys, first_key, key_count);
  v.row(Table::types, values_type);
  v.row(Table::positions, position);
}

void visit_references(DestroyInfo& row, auto& v) {
  auto& [position, used] = row;
  v.row(Table::positions, position);
}

void visit_references(QuestionInfo& row, auto& v) {
  auto& [first_node, node_count, values_type] = row;
  v.list(Table::nodes, first_node, node_count);
  v.row(Table::types, values_type);
}

// These have no references of their own, or belong to tests, which are neither linked nor saved.
template <class Row>
  requires(std::is_scalar_v<Row> || std::is_same_v<Row, CodePosition> || std::is_same_v<Row, TestInfo> ||
           std::is_same_v<Row, TestStepInfo> || std::is_same_v<Row, SceneInfo>)
void visit_references(Row& /*row*/, auto& /*v*/) {}

}  // namespace ruse::vm
