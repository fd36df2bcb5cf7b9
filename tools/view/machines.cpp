#include "tools/view/machines.h"

#include <fmt/core.h>

#include "tools/common/escape.h"
#include "tools/graph/outline.h"
#include "tools/replay/rebuild.h"
#include "tools/view/pools.h"

namespace ruse::tools {
namespace {

struct MachineWriter {
  uint64_t place(syntax::Span span) const {
    return Pools::place(locator(sources.path(span.file), sources.position(span)));
  }

  static void add_targets(const model::Target& target, std::string& names) {
    using Kind = model::Target::Kind;
    if (target.kind != Kind::choose)
      return append_item(names, json_string(target.kind == Kind::state ? target.state->name
                                            : target.kind == Kind::end ? "end"
                                                                       : "fail"));
    for (const model::Option* option : target.choose.options) add_targets(*option->target, names);
    if (target.choose.otherwise != nullptr) add_targets(*target.choose.otherwise->target, names);
  }

  std::string transitions(const std::vector<model::Clause>& clauses) const {
    std::string list;
    for (const model::Clause& clause : clauses) {
      if (clause.kind != model::Clause::Kind::transition) continue;
      std::string targets;
      add_targets(clause.target, targets);
      append_item(list, fmt::format(R"({{"trigger":{},"targets":[{}],"place":{}}})",
                                    json_string(Outliner(sources).trigger(clause)), targets, place(clause.span)));
    }
    return list;
  }

  std::string layer(const model::Layer& written) const {
    std::string states;
    for (const model::State* state : written.states) {
      std::string inner = "null";
      for (const model::State::Component& component : state->components) {
        if (component.layer != nullptr) inner = layer(*component.layer);
      }
      append_item(states,
                  fmt::format(R"({{"name":{},"place":{},"transitions":[{}],"layer":{}}})", json_string(state->name),
                              place(state->span), transitions(state->members.clauses), inner));
    }
    return fmt::format(R"({{"states":[{}],"overrides":[{}]}})", states, transitions(written.overrides));
  }

  const syntax::Sources& sources;
  const Locator& locator;
};

}  // namespace

std::string machines_json(const syntax::Sources& sources, const Locator& locator) {
  if (sources.count() == 0) return {};
  driver::Options options = options_to_read(sources);
  options.last_stage = driver::Stage::check;
  options.warnings = false;
  const driver::Compilation compilation = driver::compile(sources.path(0), options);
  if (!compilation.program) return {};
  const MachineWriter writer{compilation.sources, locator};
  std::string list;
  for (const model::Behaviour* behaviour : compilation.program->behaviours) {
    if (behaviour->layer == nullptr) continue;
    append_item(list, fmt::format(R"({{"name":{},"place":{},"layer":{}}})", json_string(behaviour->declared_name),
                                  writer.place(behaviour->span), writer.layer(*behaviour->layer)));
  }
  return list;
}

}  // namespace ruse::tools
