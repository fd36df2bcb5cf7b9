#include "tools/graph/graph.h"

#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/common/files.h"

namespace ruse::tools {
namespace {

class Graph : public Command {
  void describe(Options& options) override {
    options.add("FILE", path_, "The source file; by default the project's main one");
    options.add("NAME", name_, "A behaviour or an agent");
    options.add("-o,--output OUT", output_, "Where to write the DOT; standard output by default");
    options.add("--depth N", depth_, "How many behaviours deep to draw what it runs; 0 by default for a behaviour");
    add_import_option(options, compiler_.import_folders);
  }

  bool run() override {
    compiler_.last_stage = driver::Stage::check;
    compiler_.warnings = false;
    compiler_.default_instances = true;
    check::Index index;
    compiler_.index = &index;
    const auto [path, name] = file_and_name(path_, name_, "NAME");
    const driver::Compilation compilation = compile_or_fail(path, compiler_);
    protect_inputs(output_, compilation.files_read);
    write_output(output_, draw_graph(*compilation.program, compilation.sources, index, name, depth_));
    return true;
  }

  std::optional<std::string> path_;
  std::optional<std::string> name_;
  std::string output_ = "-";
  std::optional<uint32_t> depth_;
  driver::Options compiler_;
};

const Registration<Graph> graph_command("graph", "Draw a behaviour or an agent, as Graphviz DOT");

}  // namespace
}  // namespace ruse::tools
