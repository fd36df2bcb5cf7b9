// Loading programs, and what they declare.
#include "vm/runtime/api/checks.h"
#include "vm/runtime/program/signatures.h"

using namespace ruse::vm;

static_assert(RUSE_NOT_FOUND == no_index);
static_assert(static_cast<int>(KeyKind::timer) == RUSE_KEY_TIMER);
static_assert(static_cast<int>(ExternKind::action) == RUSE_EXTERN_ACTION);
static_assert(static_cast<int>(TypeKind::map) == RUSE_TYPE_MAP);

namespace {

ruse_status load_program(const void* bytecode, size_t size, const NativeProgram* native, const ruse_allocator* given,
                         ruse_program** result, ruse_error* error) {
  const ruse_allocator allocator = given != nullptr ? *given : ruse_allocator{};
  if (result == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, {"`program` is NULL"});
  if (bytecode == nullptr && size != 0) return fail(error, RUSE_ERROR_ARGUMENT, {"`bytecode` is NULL"});
  if (!is_usable(allocator)) return fail(error, RUSE_ERROR_ARGUMENT, {"an allocator needs both of its functions"});
  Owned<ruse_program> program = create<ruse_program>(allocator, allocator);
  if (!program) return fail_for_memory(error);
  RUSE_TRY(program->load(bytecode, size, native, error));
  *result = program.take();
  return RUSE_OK;
}

// A row of one of a program's tables, or null.
template <class Row>
const Row* row_of(const ruse_program* program, View<Row> ProgramTables::* table, uint32_t index) {
  return program != nullptr && index < (program->tables().*table).size() ? &(program->tables().*table)[index] : nullptr;
}

template <class Row>
uint32_t find_row(const ruse_program* program, View<Row> ProgramTables::* table, const char* name) {
  return program != nullptr ? program->find(program->tables().*table, name) : RUSE_NOT_FOUND;
}

}  // namespace

ruse_status ruse_program_load(const void* bytecode, size_t size, const ruse_allocator* allocator,
                              ruse_program** program, ruse_error* error) {
  if (program != nullptr) *program = nullptr;
  return load_program(bytecode, size, nullptr, allocator, program, error);
}

ruse_status ruse_program_load_native(const ruse_native_program* native, const ruse_allocator* allocator,
                                     ruse_program** program, ruse_error* error) {
  if (program != nullptr) *program = nullptr;
  const auto* code = reinterpret_cast<const NativeProgram*>(native);
  if (code == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, {"`native` is NULL"});
  if (code->abi_version != native_abi_version) {
    return fail(error, RUSE_ERROR_FORMAT,
                {"the native program is of version ", code->abi_version, ", but this runtime runs version ",
                 native_abi_version, ": build it again"});
  }
  return load_program(code->bytecode, code->bytecode_size, code, allocator, program, error);
}

void ruse_program_destroy(ruse_program* program) {
  if (program != nullptr) const Owned<ruse_program> owned(program->allocator, program);
}

ruse_agent_type ruse_agent_type_find(const ruse_program* program, const char* name) {
  return find_row(program, &ProgramTables::agents, name);
}

ruse_key ruse_key_find(const ruse_program* program, const char* name) {
  return find_row(program, &ProgramTables::keys, name);
}

ruse_event ruse_event_find(const ruse_program* program, const char* name) {
  return find_row(program, &ProgramTables::events, name);
}

ruse_extern ruse_extern_find(const ruse_program* program, const char* name) {
  return find_row(program, &ProgramTables::externs, name);
}

ruse_type ruse_type_find(const ruse_program* program, const char* name) {
  return name != nullptr && *name != '\0' ? find_row(program, &ProgramTables::types, name) : RUSE_NOT_FOUND;
}

bool ruse_agent_type_describe(const ruse_program* program, ruse_agent_type type, ruse_agent_type_info* info) {
  const AgentInfo* row = row_of(program, &ProgramTables::agents, type);
  if (row == nullptr || info == nullptr) return false;
  *info = {program->text(row->name), row->size, row->stacks.count, program->position(row->position)};
  return true;
}

bool ruse_agent_type_carries(const ruse_program* program, ruse_agent_type type, ruse_key key) {
  return row_of(program, &ProgramTables::agents, type) != nullptr && key < program->tables().keys.size() &&
         program->key_offsets(type)[key] != no_index;
}

bool ruse_key_describe(const ruse_program* program, ruse_key key, ruse_key_info* info) {
  const KeyInfo* row = row_of(program, &ProgramTables::keys, key);
  if (row == nullptr || info == nullptr) return false;
  *info = {program->text(row->name), static_cast<ruse_key_kind>(row->kind), row->type};
  return true;
}

bool ruse_event_describe(const ruse_program* program, ruse_event event, ruse_event_info* info) {
  const EventInfo* row = row_of(program, &ProgramTables::events, event);
  if (row == nullptr || info == nullptr) return false;
  *info = {program->text(row->name), row->fields_type};
  return true;
}

bool ruse_extern_describe(const ruse_program* program, ruse_extern index, ruse_extern_info* info) {
  const ExternInfo* row = row_of(program, &ProgramTables::externs, index);
  if (row == nullptr || info == nullptr) return false;
  *info = {program->text(row->name),
           static_cast<ruse_extern_kind>(row->kind),
           row->arguments_type,
           row->result_type,
           row->has_stand_in != 0,
           row->used != 0,
           program->position(row->position)};
  return true;
}

bool ruse_type_describe(const ruse_program* program, ruse_type type, ruse_type_info* info) {
  const TypeInfo* row = row_of(program, &ProgramTables::types, type);
  if (row == nullptr || info == nullptr) return false;
  *info = {static_cast<ruse_type_kind>(row->kind),
           program->text(row->name),
           row->size,
           row->alignment,
           row->element,
           row->key,
           row->capacity,
           row->element_offset,
           row->key_offset,
           row->fields.count};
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
