#include "compiler/native/llvm/library.h"

#include <dlfcn.h>

#include <cstdlib>
#include <mutex>

#include "compiler/native/failure.h"
#include "llvm_path.h"

namespace ruse::native {
namespace {

void* open_llvm() {
  constexpr int flags = RTLD_LAZY | RTLD_LOCAL;
  const char* chosen = std::getenv("RUSE_LLVM");
  const bool is_chosen = chosen != nullptr && *chosen != '\0';
  const std::string path = is_chosen ? chosen : RUSE_LLVM_LIBRARY;
  void* handle = dlopen(path.c_str(), flags);
  // An installed copy may be on a machine that keeps its libraries elsewhere.
  if (handle == nullptr && !is_chosen) handle = dlopen(path.substr(path.rfind('/') + 1).c_str(), flags);
  if (handle == nullptr) {
    throw Failure(
        "native code needs LLVM, which could not be loaded ({}); install LLVM {}, or set RUSE_LLVM to the "
        "path of its shared library",
        dlerror(), LLVM_VERSION_MAJOR);
  }
  return handle;
}

template <class Function>
Function find_in_llvm(void* handle, const std::string& name) {
  void* address = dlsym(handle, name.c_str());
  if (address == nullptr) throw Failure("the LLVM library that was loaded has no `{}`", name);
  return reinterpret_cast<Function>(address);
}

LlvmLibrary load_llvm() {
  LlvmLibrary library{open_llvm()};
  unsigned major = 0;
  find_in_llvm<decltype(&LLVMGetVersion)>(library.handle, "LLVMGetVersion")(&major, nullptr, nullptr);
  if (major < 19)
    throw Failure("native code needs LLVM 19 or later, but the library that was loaded is LLVM {}", major);
#define RUSE_LLVM_FIND(name) library.name = find_in_llvm<decltype(library.name)>(library.handle, "LLVM" #name);
  RUSE_LLVM_FUNCTIONS(RUSE_LLVM_FIND)
#undef RUSE_LLVM_FIND
  return library;
}

const char* code_generator_name(Architecture architecture) {
  switch (architecture) {
    case Architecture::x86_64: return "X86";
    case Architecture::arm64: return "AArch64";
    case Architecture::wasm32: return "WebAssembly";
  }
  return "";
}

}  // namespace

const LlvmLibrary& llvm() {
  static const LlvmLibrary library = load_llvm();
  return library;
}

void initialise_code_generator(Architecture architecture) {
  static std::mutex mutex;
  static unsigned initialised = 0;
  const std::lock_guard lock(mutex);
  const unsigned bit = 1U << static_cast<unsigned>(architecture);
  if ((initialised & bit) != 0) return;
  for (const char* part : {"TargetInfo", "Target", "TargetMC", "AsmPrinter"}) {
    find_in_llvm<void (*)()>(llvm().handle,
                             fmt::format("LLVMInitialize{}{}", code_generator_name(architecture), part))();
  }
  initialised |= bit;
}

std::string take_message(char* message) {
  const auto owner = owned(message, llvm().DisposeMessage);
  return message == nullptr ? "" : message;
}

void check_llvm(LLVMErrorRef error, std::string_view doing) {
  if (error == nullptr) return;
  const auto message = owned(llvm().GetErrorMessage(error), llvm().DisposeErrorMessage);
  throw Failure("LLVM failed while {}: {}", doing, message.get());
}

}  // namespace ruse::native
