#include "tools/debug/probe_game.h"

#include <set>

namespace ruse::tools {

void drop_stand_ins(Twin& twin, model::Program& program) {
  std::set<std::string> bound;
  for (const std::string& name : twin.contents().bindings) {
    if (const auto query = query_bound_as(twin.simulation().program(), name.c_str())) bound.insert(query->full_name);
  }
  for (const model::Function* function : program.functions) {
    if (function->is_extern && bound.contains(function->full_name))
      const_cast<model::Function*>(function)->has_body = false;
  }
}

void ProbeGame::bind(std::string name, Function function) {
  Bound& bound = bound_.emplace_back(Bound{this, std::move(name), std::move(function)});
  bindings_.push_back({.name = bound.name.c_str(), .user = &bound, .function = call});
}

void ProbeGame::prepare(const ruse_program* program, ruse_world_def& def) {
  for (const std::string& name : twin_.contents().bindings) {
    const std::optional<ruse_extern_info> query = query_bound_as(program, name.c_str());
    if (!query) continue;
    may_be_asked_ = may_be_asked_ || query->used;
    bind(name, [this, name, info = *query](const void* arguments, void* result) {
      const Parcel answer = oracle_({agent_, name, counterparts->take_out(info.arguments, arguments)});
      std::ranges::copy(counterparts->bring_in(info.result, answer), static_cast<uint8_t*>(result));
    });
  }
  def.bindings = bindings_.data();
  def.binding_count = bindings_.size();
}

void ProbeGame::call(void* user, ruse_entity /*agent*/, const void* arguments, void* result) {
  const Bound& bound = *static_cast<Bound*>(user);
  try {
    if (!bound.game->failure_) bound.function(arguments, result);
  } catch (...) {
    bound.game->failure_ = std::current_exception();
  }
}

void ProbeGame::require_no_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace ruse::tools
