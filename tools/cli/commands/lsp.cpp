#include "tools/cli/compiling.h"
#include "tools/lsp/serve.h"

namespace ruse::tools {
namespace {

class Lsp : public Command {
  void describe(Options& options) override {
    add_import_option(options, import_folders_);
    options.add("--stdio", ignored_, "Changes nothing; some editors pass it");
  }

  bool run() override { return lsp::serve(import_folders_); }

  std::vector<std::string> import_folders_;
  bool ignored_ = false;
};

const Registration<Lsp> lsp_command("lsp", "Serve an editor, on standard input and output");

}  // namespace
}  // namespace ruse::tools
