#include "compiler/native/native.h"

namespace ruse::native {
namespace {
constexpr const char* missing = "this build of Ruse has no LLVM back end";
}  // namespace

bool is_built_in() { return false; }
Result<std::string> emit(const ir::Module&, std::span<const uint8_t>, const Options&) { return {{}, missing}; }
Result<LoadedProgram> load_jit(const ir::Module&, std::span<const uint8_t>) { return {{}, missing}; }
Result<LoadedProgram> load_aot(const ir::Module&, std::span<const uint8_t>) { return {{}, missing}; }

}  // namespace ruse::native
