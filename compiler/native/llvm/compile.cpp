#include "compiler/native/llvm/compile.h"

#include "compiler/native/failure.h"
#include "compiler/native/llvm/library.h"

namespace ruse::native {
namespace {

// The passes of -O2 that do something for this code, which is mostly branches, loads and stores, and has been through
// Ruse's own optimiser. The whole of -O2 takes several times as long, and even GVN adds a quarter for no gain.
constexpr const char* passes =
    "always-inline,globaldce,"
    "function(sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg)";

auto create_machine(const Target& target) {
  initialise_code_generator(target.architecture);
  LLVMTargetRef generator = nullptr;
  char* message = nullptr;
  if (llvm().GetTargetFromTriple(target.triple.c_str(), &generator, &message) != 0) {
    throw Failure("this LLVM cannot make code for {}: {}", target.triple, take_message(message));
  }
  // Position-independent code links into a program and into a shared library alike.
  return owned(llvm().CreateTargetMachine(generator, target.triple.c_str(), target.cpu.c_str(), target.features.c_str(),
                                          LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault),
               llvm().DisposeTargetMachine);
}

auto parse_module(LLVMContextRef context, const std::string& text) {
  LLVMMemoryBufferRef buffer = llvm().CreateMemoryBufferWithMemoryRangeCopy(text.data(), text.size(), "ruse");
  LLVMModuleRef parsed = nullptr;
  char* message = nullptr;
  if (llvm().ParseIRInContext(context, buffer, &parsed, &message) != 0) {
    throw Failure("internal error: LLVM could not read the generated code: {}", take_message(message));
  }
  auto module = owned(parsed, llvm().DisposeModule);
  const bool is_broken = llvm().VerifyModule(parsed, LLVMReturnStatusAction, &message) != 0;
  const std::string problem = take_message(message);
  if (is_broken) throw Failure("internal error: the generated code is not valid: {}", problem);
  return module;
}

void optimise(LLVMModuleRef module, LLVMTargetMachineRef machine) {
  const auto layout = owned(llvm().CreateTargetDataLayout(machine), llvm().DisposeTargetData);
  llvm().SetModuleDataLayout(module, layout.get());
  const auto options = owned(llvm().CreatePassBuilderOptions(), llvm().DisposePassBuilderOptions);
  check_llvm(llvm().RunPasses(module, passes, machine, options.get()), "optimising");
}

std::string generate_code(LLVMModuleRef module, LLVMTargetMachineRef machine, LLVMCodeGenFileType type) {
  LLVMMemoryBufferRef buffer = nullptr;
  char* message = nullptr;
  if (llvm().TargetMachineEmitToMemoryBuffer(machine, module, type, &message, &buffer) != 0) {
    throw Failure("LLVM failed while generating code: {}", take_message(message));
  }
  const auto owner = owned(buffer, llvm().DisposeMemoryBuffer);
  return {llvm().GetBufferStart(buffer), llvm().GetBufferSize(buffer)};
}

}  // namespace

Target host_target() {
  std::string triple = take_message(llvm().GetDefaultTargetTriple());
  // On a Mac it ends with the running system's version, which is not the oldest that a game wants to run on.
  constexpr std::string_view darwin = "-darwin";
  if (const size_t at = triple.find(darwin); at != std::string::npos) triple.resize(at + darwin.size());
  return parse_target(triple);
}

Target this_processor() {
  Target target = host_target();
  target.cpu = take_message(llvm().GetHostCPUName());
  target.features = take_message(llvm().GetHostCPUFeatures());
  return target;
}

std::string describe_compiler(const Target& target) {
  unsigned major = 0, minor = 0, patch = 0;
  llvm().GetVersion(&major, &minor, &patch);
  return fmt::format("LLVM {}.{}.{} {} {} {}\n", major, minor, patch, target.triple, target.cpu, target.features);
}

std::string compile_llvm_ir(const std::string& text, const Target& target, Format format) {
  const auto machine = create_machine(target);
  const auto context = owned(llvm().ContextCreate(), llvm().ContextDispose);
  const auto module = parse_module(context.get(), text);
  llvm().ContextSetDiscardValueNames(context.get(), static_cast<LLVMBool>(format != Format::llvm_ir));
  optimise(module.get(), machine.get());
  if (format == Format::llvm_ir) return take_message(llvm().PrintModuleToString(module.get()));
  return generate_code(module.get(), machine.get(), format == Format::object ? LLVMObjectFile : LLVMAssemblyFile);
}

}  // namespace ruse::native
