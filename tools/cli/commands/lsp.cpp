#include "tools/cli/command.h"
#include "tools/lsp/serve.h"

namespace ruse::tools {
namespace {

class Lsp : public Command {
  void describe(Options& options) override {
    options.add("-I DIR", import_folders_, "Look for imports in this folder too");
    options.add("--stdio", uses_standard_streams_, "Changes nothing; some editors pass it");
  }

  bool run() override {
    try {
      return lsp::serve(import_folders_);
    } catch (const std::runtime_error& error) {
      throw Failure(error.what());
    }
  }

  std::vector<std::string> import_folders_;
  bool uses_standard_streams_ = true;
};

const Registration<Lsp> lsp_command("lsp", "Serve an editor, on standard input and output");

}  // namespace
}  // namespace ruse::tools
