// Loading programs.
#include "vm/runtime/world/checks.h"

using namespace ruse::vm;

namespace {

ruse_status load_program(const void* bytecode, size_t size, const NativeProgram* native, const ruse_allocator* given,
                         ruse_program** result, ruse_error* error) {
  const ruse_allocator allocator = given != nullptr ? *given : ruse_allocator{};
  if (result == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, "`program` is NULL");
  if (bytecode == nullptr && size != 0) return fail(error, RUSE_ERROR_ARGUMENT, "`bytecode` is NULL");
  RUSE_TRY(check_allocator(allocator, error));
  Owned<ruse_program> program = create<ruse_program>(allocator, allocator);
  if (!program) return fail_for_memory(error);
  RUSE_TRY(program->load(bytecode, size, native, error));
  *result = program.take();
  return RUSE_OK;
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
  if (code == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, "`native` is NULL");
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
