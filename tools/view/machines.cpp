#include "tools/view/machines.h"

#include <set>

#include "compiler/driver/compile.h"
#include "tools/graph/outline.h"
#include "tools/view/pools.h"

namespace ruse::tools {
namespace {

struct MachineWriter {
  uint64_t place(syntax::Span span) const {
    return Pools::place(locator(sources.name(span.file), sources.position(span)));
  }

  static void add_targets(const model::Target& target, std::vector<std::string>& names) {
    using Kind = model::Target::Kind;
    if (target.kind != Kind::choose)
      return names.push_back(target.kind == Kind::state ? target.state->name
                             : target.kind == Kind::end ? "end"
                                                        : "fail");
    for (const model::Option* option : target.choose.options) add_targets(*option->target, names);
    if (target.choose.otherwise != nullptr) add_targets(*target.choose.otherwise->target, names);
  }

  Json transitions(const std::vector<model::Clause>& clauses) const {
    Json list = Json::array();
    for (const model::Clause& clause : clauses) {
      if (clause.kind != model::Clause::Kind::transition) continue;
      std::vector<std::string> targets;
      add_targets(clause.target, targets);
      list.push_back(
          {{"trigger", Outliner(sources).trigger(clause)}, {"targets", targets}, {"place", place(clause.span)}});
    }
    return list;
  }

  Json layer(const model::Layer& written) const {
    Json states = Json::array();
    for (const model::State* state : written.states) {
      Json inner;
      for (const model::State::Component& component : state->components) {
        if (component.layer != nullptr) inner = layer(*component.layer);
      }
      states.push_back({{"name", state->name},
                        {"place", place(state->span)},
                        {"transitions", transitions(state->members.clauses)},
                        {"layer", std::move(inner)}});
    }
    return {{"states", std::move(states)}, {"overrides", transitions(written.overrides)}};
  }

  const syntax::Sources& sources;
  const Locator& locator;
};

}  // namespace

Json machines_json(const syntax::Sources& sources, const Locator& locator) {
  Json list = Json::array();
  if (sources.count() == 0) return list;
  const driver::Options options{.stored = &sources, .last_stage = driver::Stage::check, .warnings = false};
  const driver::Compilation compilation = driver::compile(sources.path(0), options);
  if (!compilation.program) return list;
  const MachineWriter writer{compilation.sources, locator};
  std::set<std::string_view> drawn;
  for (const model::Behaviour* behaviour : compilation.program->behaviours) {
    // The copies that a `replace` makes, and the versions for other arguments, have the same states.
    if (behaviour->layer == nullptr || !drawn.insert(behaviour->full_declared_name).second) continue;
    list.push_back({{"name", behaviour->declared_name},
                    {"place", writer.place(behaviour->span)},
                    {"layer", writer.layer(*behaviour->layer)}});
  }
  return list;
}

}  // namespace ruse::tools
