#include "compiler/native/native.h"

#include "compiler/header/names.h"
#include "compiler/native/failure.h"
#include "compiler/native/generate/program.h"
#include "compiler/native/llvm/compile.h"
#include "compiler/native/llvm/loaders.h"

namespace ruse::native {
namespace {

template <class Work>
auto catching_failures(Work work) -> Result<decltype(work())> {
  try {
    return {work(), {}};
  } catch (const Failure& failure) {
    return {{}, failure.what()};
  }
}

std::string compile(const ir::Module& module, std::span<const uint8_t> bytecode, const Target& target,
                    const Options& options) {
  return compile_llvm_ir(write_program(module, bytecode, target, options), target, options.format);
}

}  // namespace

bool is_built_in() { return true; }

Result<std::string> emit(const ir::Module& module, std::span<const uint8_t> bytecode, const Options& options) {
  if (std::string error = header::check_program_name(options.name); !error.empty()) return {{}, std::move(error)};
  return catching_failures([&] {
    return compile(module, bytecode, options.target.empty() ? host_target() : parse_target(options.target), options);
  });
}

Result<LoadedProgram> load_jit(const ir::Module& module, std::span<const uint8_t> bytecode) {
  const Options options{.exports_loader = false, .debug_info = false};
  return catching_failures([&] {
    return load_with_orc(compile(module, bytecode, this_processor(), options), header::program_symbol(options.name));
  });
}

Result<LoadedProgram> load_aot(const ir::Module& module, std::span<const uint8_t> bytecode) {
  const Options options{.exports_loader = false, .debug_info = false};
  return catching_failures([&] {
    const std::string object = compile(module, bytecode, host_target(), options);
    return load_with_system_linker(object, header::program_symbol(options.name));
  });
}

}  // namespace ruse::native
