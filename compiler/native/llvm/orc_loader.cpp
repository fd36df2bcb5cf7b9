#include "compiler/native/llvm/library.h"
#include "compiler/native/llvm/loaders.h"

namespace ruse::native {
namespace {

void dispose_jit(LLVMOrcLLJITRef jit) {
  if (LLVMErrorRef error = llvm().OrcDisposeLLJIT(jit)) llvm().DisposeErrorMessage(llvm().GetErrorMessage(error));
}

// For memcpy and the like.
void offer_process_symbols(LLVMOrcLLJITRef jit) {
  LLVMOrcDefinitionGeneratorRef generator = nullptr;
  const char prefix = llvm().OrcLLJITGetGlobalPrefix(jit);
  check_llvm(llvm().OrcCreateDynamicLibrarySearchGeneratorForProcess(&generator, prefix, nullptr, nullptr),
             "starting the JIT");
  llvm().OrcJITDylibAddGenerator(llvm().OrcLLJITGetMainJITDylib(jit), generator);
}

}  // namespace

LoadedProgram load_with_orc(std::span<const std::string> objects, const std::string& symbol) {
  LLVMOrcLLJITRef jit = nullptr;
  check_llvm(llvm().OrcCreateLLJIT(&jit, nullptr), "starting the JIT");
  const std::shared_ptr<LLVMOrcOpaqueLLJIT> owner(jit, dispose_jit);
  offer_process_symbols(jit);

  for (const std::string& object : objects) {
    LLVMMemoryBufferRef buffer = llvm().CreateMemoryBufferWithMemoryRangeCopy(object.data(), object.size(), "ruse");
    check_llvm(llvm().OrcLLJITAddObjectFile(jit, llvm().OrcLLJITGetMainJITDylib(jit), buffer),
               "adding code to the JIT");
  }
  LLVMOrcExecutorAddress address = 0;
  check_llvm(llvm().OrcLLJITLookup(jit, &address, symbol.c_str()), "linking in the JIT");
  return {owner, reinterpret_cast<const vm::NativeProgram*>(address)};  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace ruse::native
