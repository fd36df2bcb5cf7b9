// Stands in for the LLVM back end in a build that has no LLVM.
#include "compiler/native/native.h"

namespace ruse::native {
namespace {
constexpr const char* missing =
    "this Ruse was built without LLVM, so its native code must go through C: use `--emit native-c` or `--engine c`, or "
    "install "
    "LLVM 19 or later (llvm-19-dev) and build Ruse again with RUSE_NATIVE=ON";
}  // namespace

bool is_built_in() { return false; }
Result<std::string> emit(const ir::Module&, std::span<const uint8_t>, const Options&, const Builder&) {
  return {{}, missing};
}
Result<LoadedProgram> load_jit(const ir::Module&, std::span<const uint8_t>, const Builder&) { return {{}, missing}; }
Result<LoadedProgram> load_aot(const ir::Module&, std::span<const uint8_t>, const Builder&) { return {{}, missing}; }

}  // namespace ruse::native
