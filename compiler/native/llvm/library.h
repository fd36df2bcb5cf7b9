// LLVM's C API, loaded on first use: merely linking to it would add about 20 ms to every start of a program.
#pragma once

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Orc.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

#include <memory>
#include <string>
#include <string_view>

#include "compiler/native/target.h"

namespace ruse::native {

// The functions in use, without their `LLVM` prefix.
#define RUSE_LLVM_FUNCTIONS(X)                        \
  X(ContextCreate)                                    \
  X(ContextDispose)                                   \
  X(ContextSetDiscardValueNames)                      \
  X(CreateMemoryBufferWithMemoryRangeCopy)            \
  X(CreatePassBuilderOptions)                         \
  X(CreateTargetDataLayout)                           \
  X(CreateTargetMachine)                              \
  X(DisposeErrorMessage)                              \
  X(DisposeMemoryBuffer)                              \
  X(DisposeMessage)                                   \
  X(DisposeModule)                                    \
  X(DisposePassBuilderOptions)                        \
  X(DisposeTargetData)                                \
  X(DisposeTargetMachine)                             \
  X(GetBufferSize)                                    \
  X(GetBufferStart)                                   \
  X(GetDefaultTargetTriple)                           \
  X(GetErrorMessage)                                  \
  X(GetHostCPUFeatures)                               \
  X(GetHostCPUName)                                   \
  X(GetTargetFromTriple)                              \
  X(GetVersion)                                       \
  X(OrcCreateDynamicLibrarySearchGeneratorForProcess) \
  X(OrcCreateLLJIT)                                   \
  X(OrcDisposeLLJIT)                                  \
  X(OrcJITDylibAddGenerator)                          \
  X(OrcLLJITAddObjectFile)                            \
  X(OrcLLJITGetGlobalPrefix)                          \
  X(OrcLLJITGetMainJITDylib)                          \
  X(OrcLLJITLookup)                                   \
  X(ParseIRInContext)                                 \
  X(PrintModuleToString)                              \
  X(RunPasses)                                        \
  X(SetModuleDataLayout)                              \
  X(TargetMachineEmitToMemoryBuffer)                  \
  X(VerifyModule)

struct LlvmLibrary {
  void* handle = nullptr;
#define RUSE_LLVM_MEMBER(name) decltype(&LLVM##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  RUSE_LLVM_FUNCTIONS(RUSE_LLVM_MEMBER)
#undef RUSE_LLVM_MEMBER
};

// These throw a Failure that says what is missing.
const LlvmLibrary& llvm();
void initialise_code_generator(Architecture architecture);

// Both take ownership. The second throws a Failure if there is an error.
std::string take_message(char* message);
void check_llvm(LLVMErrorRef error, std::string_view doing);

template <class Object>
std::unique_ptr<Object, void (*)(Object*)> owned(Object* object, void (*dispose)(Object*)) {
  return {object, dispose};
}

}  // namespace ruse::native
