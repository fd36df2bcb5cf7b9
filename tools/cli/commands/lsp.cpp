#include "tools/cli/compiling.h"
#include "tools/lsp/serve.h"

namespace ruse::tools {
namespace {

class Lsp : public Command {
  void describe(Options& options) override {
    add_import_option(options, import_folders_);
    options.add("--stdio", ignored_, "Changes nothing; some editors pass it");
    options.add("--clientProcessId PID", editor_process_, "The editor's process; the server ends when it does");
  }

  bool run() override { return lsp::serve(import_folders_, editor_process_); }

  std::vector<std::string> import_folders_;
  uint32_t editor_process_ = 0;
  bool ignored_ = false;
};

const Registration<Lsp> lsp_command("lsp", "Serve an editor, on standard input and output");

}  // namespace
}  // namespace ruse::tools
