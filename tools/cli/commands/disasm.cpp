#include <fmt/format.h>

#include "compiler/bytecode/disassemble.h"
#include "compiler/bytecode/open.h"
#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/cli/source_lines.h"

namespace ruse::tools {
namespace {

class Disassemble : public Command {
  void describe(Options& options) override {
    options.add("FILE", path_, "Source or bytecode; by default the project's main file");
    options.add("--tests", compiler_.lowering.tests, "Include the tests");
    add_compiler_options(options, compiler_);
  }

  bool run() override {
    const std::string path = file_or_project(path_);
    driver::Compilation compilation = compile_or_read_bytecode(path, compiler_);
    require_success(compilation);
    const bytecode::Opened opened = bytecode::open(compilation.image);
    if (!opened.error.empty()) throw Failure(fmt::format("{}: {}", path, opened.error));
    SourceLines lines =
        compilation.program ? SourceLines(std::move(compilation.sources)) : SourceLines(path, compiler_.import_folders);
    Console::out.write(bytecode::disassemble(opened.image, std::ref(lines)));
    return true;
  }

  std::optional<std::string> path_;
  driver::Options compiler_;
};

const Registration<Disassemble> disasm_command("disasm", "Show bytecode beside its source lines");

}  // namespace
}  // namespace ruse::tools
