#include <fmt/core.h>

#include <map>

#include "compiler/bytecode/disassemble.h"
#include "compiler/bytecode/open.h"
#include "compiler/driver/files.h"
#include "compiler/driver/standard_library.h"
#include "compiler/syntax/decode.h"
#include "tools/cli/compiling.h"

namespace ruse::tools {
namespace {

// The lines of the files that an image names, as far as they can be found.
class SourceLines {
 public:
  explicit SourceLines(syntax::Sources known) : sources_(std::move(known)) {
    for (uint32_t file = 0; file < sources_.count(); ++file) numbers_[sources_.path(file)] = file;
  }

  std::string operator()(std::string_view file, uint32_t line) {
    const auto [entry, is_new] = numbers_.try_emplace(std::string(file));
    if (is_new) entry->second = find(entry->first);
    return entry->second ? std::string(sources_.line_text(*entry->second, line)) : "";
  }

 private:
  std::optional<uint32_t> find(const std::string& path) {
    for (const driver::StandardModule& module : driver::standard_library()) {
      if (module.path == path) return sources_.add(path, std::string(module.text));
    }
    // Bytecode may come from anywhere, and name any file or device.
    if (!path.ends_with(".ruse") || driver::peek_file(path, 1).empty()) return std::nullopt;
    syntax::Diagnostics ignored;
    return syntax::read_source(sources_, path, ignored);
  }

  syntax::Sources sources_;
  std::map<std::string, std::optional<uint32_t>> numbers_;
};

class Disassemble : public Command {
  void describe(Options& options) override {
    options.add("FILE", path_, "Source or bytecode").required = true;
    options.add("--tests", compiler_.lowering.tests, "Include the tests");
    add_compiler_options(options, compiler_);
  }

  bool run() override {
    std::optional<std::vector<uint8_t>> bytecode = read_if_bytecode(path_);
    driver::Compilation compilation =
        bytecode ? driver::Compilation{.image = std::move(*bytecode)} : compile_or_fail(path_, compiler_);
    const bytecode::Opened opened = bytecode::open(compilation.image);
    if (!opened.error.empty()) throw Failure(fmt::format("{}: {}", path_, opened.error));
    SourceLines lines(std::move(compilation.sources));
    Console::out.write(bytecode::disassemble(opened.image, std::ref(lines)));
    return true;
  }

  std::string path_;
  driver::Options compiler_;
};

const Registration<Disassemble> disasm_command("disasm", "Show bytecode beside its source lines");

}  // namespace
}  // namespace ruse::tools
