// What a program declares.
#include "vm/runtime/program/signatures.h"

using namespace ruse::vm;

static_assert(RUSE_NOT_FOUND == no_index);
static_assert(static_cast<int>(KeyKind::world) == RUSE_KEY_WORLD_SENSE);
static_assert(static_cast<int>(ExternKind::action) == RUSE_EXTERN_ACTION);
static_assert(static_cast<int>(TypeKind::map) == RUSE_TYPE_MAP);

namespace {

// A row of one of a program's tables, or null.
template <class Row>
const Row* row_of(const ruse_program* program, View<Row> ProgramTables::* table, uint32_t index) {
  return program != nullptr && index < (program->tables().*table).size() ? &(program->tables().*table)[index] : nullptr;
}

uint32_t row_for_handle(const ruse_program* program, NameKind kind, uint32_t handle) {
  return program != nullptr ? program->handles.row_of(kind, handle) : no_index;
}

uint32_t find_handle(const ruse_program* program, NameKind kind, const char* name) {
  return program != nullptr ? program->handles.find(kind, name) : RUSE_NOT_FOUND;
}

}  // namespace

ruse_agent_type ruse_agent_type_find(const ruse_program* program, const char* name) {
  return find_handle(program, NameKind::agent, name);
}

ruse_key ruse_key_find(const ruse_program* program, const char* name) {
  return find_handle(program, NameKind::key, name);
}

ruse_event ruse_event_find(const ruse_program* program, const char* name) {
  return find_handle(program, NameKind::event, name);
}

ruse_extern ruse_extern_find(const ruse_program* program, const char* name) {
  return program != nullptr ? program->names.find(NameKind::external, name) : RUSE_NOT_FOUND;
}

ruse_type ruse_type_find(const ruse_program* program, const char* name) {
  const bool is_name = program != nullptr && name != nullptr && *name != '\0';
  return is_name ? program->names.find(NameKind::type, name) : RUSE_NOT_FOUND;
}

bool ruse_agent_type_describe(const ruse_program* program, ruse_agent_type type, ruse_agent_type_info* info) {
  const AgentInfo* row = row_of(program, &ProgramTables::agents, row_for_handle(program, NameKind::agent, type));
  if (row == nullptr || info == nullptr) return false;
  *info = {program->name_of(*row), row->size, row->stacks.count, program->position(row->position),
           program->text(row->name)};
  return true;
}

ruse_key ruse_agent_type_key(const ruse_program* program, ruse_agent_type type, const char* name) {
  const uint32_t agent = row_for_handle(program, NameKind::agent, type);
  if (agent == no_index) return RUSE_NOT_FOUND;
  const auto [row, rival] = program->handles.choose_key(agent, name);
  if (row == no_index || rival != no_index || !program->carries(agent, row)) return RUSE_NOT_FOUND;
  return program->handles.of_row(NameKind::key, row);
}

bool ruse_agent_type_carries(const ruse_program* program, ruse_agent_type type, ruse_key key) {
  const uint32_t agent = row_for_handle(program, NameKind::agent, type);
  if (agent == no_index) return false;
  if (is_named_handle(key)) key = program->handles.choose_key(agent, program->handles.name_of(NameKind::key, key)).row;
  return key < program->tables().keys.size() && program->carries(agent, key);
}

bool ruse_key_describe(const ruse_program* program, ruse_key key, ruse_key_info* info) {
  const KeyInfo* row = row_of(program, &ProgramTables::keys, row_for_handle(program, NameKind::key, key));
  if (row == nullptr || info == nullptr) return false;
  *info = {program->name_of(*row), static_cast<ruse_key_kind>(row->kind), row->type, program->text(row->name)};
  return true;
}

bool ruse_event_describe(const ruse_program* program, ruse_event event, ruse_event_info* info) {
  const EventInfo* row = row_of(program, &ProgramTables::events, row_for_handle(program, NameKind::event, event));
  if (row == nullptr || info == nullptr) return false;
  *info = {program->name_of(*row), row->fields_type, program->text(row->name)};
  return true;
}

bool ruse_extern_describe(const ruse_program* program, ruse_extern index, ruse_extern_info* info) {
  const ExternInfo* row = row_of(program, &ProgramTables::externs, index);
  if (row == nullptr || info == nullptr) return false;
  *info = {program->name_of(*row),
           static_cast<ruse_extern_kind>(row->kind),
           row->arguments_type,
           row->result_type,
           row->has_stand_in != 0,
           row->used != 0,
           program->position(row->position),
           program->text(row->name)};
  return true;
}

bool ruse_type_describe(const ruse_program* program, ruse_type type, ruse_type_info* info) {
  const TypeInfo* row = row_of(program, &ProgramTables::types, type);
  if (row == nullptr || info == nullptr) return false;
  *info = {static_cast<ruse_type_kind>(row->kind),
           program->name_of(*row),
           row->size,
           row->alignment,
           row->element,
           row->key,
           row->capacity,
           row->element_offset,
           row->key_offset,
           row->fields.count,
           program->text(row->name)};
  return true;
}

bool ruse_member_describe(const ruse_program* program, ruse_type type, uint32_t index, ruse_member_info* info) {
  const TypeInfo* row = row_of(program, &ProgramTables::types, type);
  if (row == nullptr || index >= row->fields.count || info == nullptr) return false;
  const FieldInfo& member = program->tables().fields[row->fields.first + index];
  const char* name = program->text(member.name);
  *info = row->kind == TypeKind::enumeration
              ? ruse_member_info{name, RUSE_NOT_FOUND, 0, static_cast<int32_t>(member.offset)}
              : ruse_member_info{name, member.type, member.offset, 0};
  return true;
}

size_t ruse_type_format(const ruse_program* program, ruse_type type, char* text, size_t size) {
  Text out(text, size);
  if (row_of(program, &ProgramTables::types, type) != nullptr) write_type(out, *program, type);
  return out.length();
}

size_t ruse_extern_format(const ruse_program* program, ruse_extern index, char* text, size_t size) {
  Text out(text, size);
  if (const ExternInfo* row = row_of(program, &ProgramTables::externs, index)) write_signature(out, *program, *row);
  return out.length();
}
