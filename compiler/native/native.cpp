#include "compiler/native/native.h"

#include "compiler/header/names.h"
#include "compiler/native/failure.h"
#include "compiler/native/llvm/compile.h"
#include "compiler/native/llvm/loaders.h"
#include "compiler/native/llvm/system_linker.h"
#include "compiler/native/llvm/text/program.h"

namespace ruse::native {
namespace {

// Gives the files that are to be linked, with the main one last.
std::vector<std::string> compile(ProgramWriter writer, std::span<const uint8_t> bytecode, const Target& target,
                                 Format format, const Builder& builder) {
  std::vector<std::string> files(writer.piece_count());
  const std::string compiler = describe_compiler(target);
  builder.for_each(files.size(), [&](size_t number) {
    const std::string text = writer.write_piece(number);
    files[number] = builder.reuse(compiler + text, [&] { return compile_llvm_ir(text, target, format); });
  });
  files.push_back(compile_llvm_ir(writer.write_main(bytecode), target, format));
  return files;
}

}  // namespace

bool is_built_in() { return true; }

Result<std::string> emit(const ir::Module& module, std::span<const uint8_t> bytecode, const Options& options,
                         const Builder& builder) {
  if (std::string error = header::check_program_name(options.name); !error.empty()) return {{}, std::move(error)};
  return catching_failures([&] {
    const Target target = options.target.empty() ? host_target() : parse_target(options.target);
    const bool splits = options.format == Format::object && is_worth_splitting(module) &&
                        target.triple == host_target().triple && has_system_linker();
    std::vector<std::string> files =
        compile({module, target, options, splits, true}, bytecode, target, options.format, builder);
    return splits ? join_objects(files) : std::move(files.back());
  });
}

Result<LoadedProgram> load_jit(const ir::Module& module, std::span<const uint8_t> bytecode, const Builder& builder) {
  const Options options{.exports_loader = false, .debug_info = false};
  return catching_failures([&] {
    const Target target = this_processor();
    const std::vector<std::string> objects = compile({module, target, options, is_worth_splitting(module), false},
                                                     bytecode, target, options.format, builder);
    return load_with_orc(objects, header::program_symbol(options.name));
  });
}

Result<LoadedProgram> load_aot(const ir::Module& module, std::span<const uint8_t> bytecode, const Builder& builder) {
  const Options options{.exports_loader = false, .debug_info = false};
  return catching_failures([&] {
    const Target target = host_target();
    const std::vector<std::string> objects =
        compile({module, target, options, is_worth_splitting(module), true}, bytecode, target, options.format, builder);
    return load_with_system_linker(objects, header::program_symbol(options.name));
  });
}

}  // namespace ruse::native
