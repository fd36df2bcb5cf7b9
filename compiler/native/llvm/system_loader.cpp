#include <dlfcn.h>

#include "compiler/native/failure.h"
#include "compiler/native/llvm/loaders.h"
#include "compiler/native/llvm/system_linker.h"

namespace ruse::native {

LoadedProgram load_with_system_linker(std::span<const std::string> objects, const std::string& symbol) {
  const SystemLink link(objects, SystemLink::Product::shared_library);
  void* handle = dlopen(link.output().c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw Failure("cannot load the linked program: {}", dlerror());
  const std::shared_ptr<void> owner(handle, dlclose);
  const void* program = dlsym(handle, symbol.c_str());
  if (program == nullptr) throw Failure("the linked program has no `{}`", symbol);
  return {owner, static_cast<const vm::NativeProgram*>(program)};
}

}  // namespace ruse::native
