// The two back ends for native code: through LLVM, and through C.
//
// LLVM is loaded by the first call that needs it, so a program that stays on the VM never pays for it. In a build
// without LLVM those calls still link, and give an error that says what is missing. The C back end is in every build.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/ir.h"
#include "vm/core/context.h"

namespace ruse::native {

// A value, or else a message for the user.
template <class Value>
struct Result {
  Value value{};
  std::string error;

  explicit operator bool() const { return error.empty(); }
};

enum class Format : uint8_t { object, llvm_ir, assembly };

// How the pieces of a large program get compiled. As it is made, it does them one by one and keeps none.
struct Builder {
  using Work = std::function<void(size_t)>;
  using Compile = std::function<std::string()>;

  // Calls the work with each number below the count.
  std::function<void(size_t count, const Work&)> for_each = [](size_t count, const Work& work) {
    for (size_t number = 0; number < count; ++number) work(number);
  };
  // Gives what compiling gave the last time for the same inputs, or else compiles.
  std::function<std::string(std::string inputs, const Compile&)> reuse =
      [](const std::string&, const Compile& compile) { return compile(); };
};

struct Options {
  Format format = Format::object;  // for LLVM
  std::string target;              // likewise: a triple, or empty for this machine's
  std::string name = "script";     // starts every C name: the vm::NativeProgram is exported as NAME_program
  bool direct_externs = false;     // call the game's functions by name, so that the linker checks them
  bool exports_loader = true;      // NAME_load, which the runtime must be linked for
  bool debug_info = true;          // lines and function names, for debuggers and profilers
  uint32_t c_files = 0;            // unless it is 0, the code of C's modules is spread over exactly so many files
};

// Keeps the code in memory, with its own copy of the bytecode. It must outlive every world that runs it.
using LoadedProgram = std::shared_ptr<const vm::NativeProgram>;

// Whether this build has the LLVM back end at all. It does not load LLVM.
bool is_built_in();

// In all that follow, `module` is optimised, and `bytecode` is the image that was made from it.

// The bytes of the file that `options` asks for. An object for this machine is made in pieces if the program is large,
// and if there is a linker to join them.
Result<std::string> emit(const ir::Module& module, std::span<const uint8_t> bytecode, const Options& options,
                         const Builder& builder = {});

// Compiles into this process, with ORC.
Result<LoadedProgram> load_jit(const ir::Module& module, std::span<const uint8_t> bytecode, const Builder& builder);

// Emits an object file, links it with the system's linker ($RUSE_LINKER, or else the first of cc, ld and the like
// that is installed), and loads the result.
Result<LoadedProgram> load_aot(const ir::Module& module, std::span<const uint8_t> bytecode, const Builder& builder);

struct SourceFile {
  std::string name;  // without a folder; it starts with the program's name and a dot
  std::string text;
};

// Each file of `emit_c` starts so.
inline constexpr std::string_view c_notice =
    "/* Written by `ruse build --emit native-c`. Edit the script, not this file. */\n";

// Portable C for one folder: a header, then the code of each module, and last a file with the tables and the loader.
Result<std::vector<SourceFile>> emit_c(const ir::Module& module, std::span<const uint8_t> bytecode,
                                       const Options& options, const Builder& builder = {});

// Emits C, compiles it with this machine's C compiler ($CC and $CFLAGS), and loads the result.
Result<LoadedProgram> load_c(const ir::Module& module, std::span<const uint8_t> bytecode, const Builder& builder);

}  // namespace ruse::native
