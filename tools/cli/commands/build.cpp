#include <fmt/core.h>

#include "compiler/ir/print.h"
#include "compiler/native/native.h"
#include "tools/cli/compiling.h"

namespace ruse::tools {
namespace {

enum class Product : uint8_t { bytecode, object, llvm_ir, assembly, ir };

void parse_option(const std::string& text, Product& product) {
  product = one_of<Product>(text, {{"bytecode", Product::bytecode},
                                   {"object", Product::object},
                                   {"llvm-ir", Product::llvm_ir},
                                   {"asm", Product::assembly},
                                   {"ir", Product::ir}});
}

// As Make and Ninja read it.
std::string escaped_for_make(const std::string& path) {
  std::string escaped;
  for (const char character : path) {
    if (character == ' ' || character == '#' || character == ':') escaped += '\\';
    if (character == '$') escaped += '$';
    escaped += character;
  }
  return escaped;
}

class Build : public Command {
  void describe(Options& options) override {
    options.add("FILE", path_, "The program's main file").required = true;
    options.add("-o,--output OUT", output_, "The file to write, or - for standard output").required = true;
    options.add("--emit KIND", product_, "bytecode (the default), object, header, llvm-ir or asm");
    options.add("--target TRIPLE", native_.target, "The platform of native code; this machine's by default");
    options.add("--depfile OUT", depfile_, "Write which files were read, for Make or Ninja");
    options.add("--trace", traces_, "Keep the hooks that tell a timeline what was chosen, and why");
    options.add("--tests", compiler_.lowering.tests, "Include the tests");
    add_compiler_options(options, compiler_);
  }

  bool run() override {
    if (traces_) compiler_.lowering.tracing = lower::Tracing::timeline;
    const driver::Compilation compilation = compile_or_fail(path_, compiler_);
    protect_inputs(output_, compilation.files_read);
    if (depfile_) protect_inputs(*depfile_, compilation.files_read);
    const std::string bytes = product_of(compilation);
    if (depfile_) write_depfile(compilation);
    write_or_fail(output_, bytes);
    report_sizes(*compilation.module);
    return true;
  }

  std::string product_of(const driver::Compilation& compilation) {
    switch (product_) {
      case Product::bytecode: return {compilation.image.begin(), compilation.image.end()};
      case Product::object: return native_code(compilation, native::Format::object);
      case Product::llvm_ir: return native_code(compilation, native::Format::llvm_ir);
      case Product::assembly: return native_code(compilation, native::Format::assembly);
      case Product::ir: return ir::print(*compilation.module);
    }
    return {};
  }

  std::string native_code(const driver::Compilation& compilation, native::Format format) {
    native_.format = format;
    native::Result<std::string> code = native::emit(*compilation.module, compilation.image, native_);
    if (!code) throw Failure(code.error);
    return std::move(code.value);
  }

  void write_depfile(const driver::Compilation& compilation) const {
    std::string rule = escaped_for_make(output_) + ':';
    for (const std::string& file : compilation.files_read) rule += " \\\n  " + escaped_for_make(file);
    write_or_fail(*depfile_, rule + '\n');
  }

  void report_sizes(const ir::Module& module) const {
    const Console& console = output_ == "-" || depfile_ == "-" ? Console::err : Console::out;
    for (const vm::AgentInfo& agent : module.tables.agents) {
      const char* name = &module.tables.text[module.tables.strings[agent.name].offset];
      console.line(fmt::format("{}: {} bytes", name, agent.size));
    }
  }

  std::string path_;
  std::string output_;
  Product product_ = Product::bytecode;
  std::optional<std::string> depfile_;
  bool traces_ = false;
  driver::Options compiler_;
  native::Options native_;
};

const Registration<Build> build_command("build", "Compile a program to bytecode or native code");

}  // namespace
}  // namespace ruse::tools
