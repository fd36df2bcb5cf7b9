// The part of `ruse run` that plays many runs: --seeds, --sweep, --against, --svg and --json.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/running.h"
#include "tools/cli/script.h"

namespace ruse::tools {

struct BatchOptions {
  std::optional<Seeds> seeds;
  std::vector<Sweep> sweeps;
  std::optional<std::string> old_path;
  std::optional<std::string> svg_path;
  std::optional<uint32_t> jobs;
  bool json = false;

  void describe(Options& options);
  // The first of them that asks for a batch, such as "--seeds"; null for a single run with a timeline.
  const char* first_given() const;
  // Throws a UsageError.
  void check(bool has_arena) const;
};

// What the rest of the command line has said.
struct BatchInputs {
  const Script& script;
  const Scene& scene;
  bool has_file;  // which takes the place of any scene's script
  const std::vector<Setting>& settings;
  std::optional<ruse_time> duration;  // in the place of the scene's
  Settings world;
  const driver::Options& compiler;
  driver::Engine engine;
};

// False if an agent faulted, or Ctrl-C cut the batch short; the runs that were finished are reported all the same.
bool play_batch(const BatchOptions& options, const BatchInputs& inputs);

}  // namespace ruse::tools
