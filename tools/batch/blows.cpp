#include "tools/batch/blows.h"

#include <optional>
#include <utility>
#include <vector>

#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

// An agent may have several stacks. The one that strikes is in one of the library's extern actions.
class MoveFinder {
 public:
  static std::string move_of(Simulation& simulation, ruse_entity agent) {
    MoveFinder finder(simulation.tables());
    const auto visit = [](void* user, const ruse_node* node) { static_cast<MoveFinder*>(user)->visit(*node); };
    ruse_agent_inspect(simulation.world(), agent, visit, &finder);
    return finder.found_.value_or("");
  }

 private:
  explicit MoveFinder(const Tables& tables) : tables_(tables) {}

  void visit(const ruse_node& node) {
    moves_.resize(node.depth, "");
    moves_.push_back(moves_.empty() ? "" : moves_.back());
    if (node.kind != RUSE_NODE_ACTION && node.kind != RUSE_NODE_EXTERN_ACTION) return;
    const vm::NodeInfo& info = tables_.nodes[node.index];
    if (!is_in_library(tables_, info.position)) {
      moves_.back() = shown_name(tables_, info);
    } else if (node.kind == RUSE_NODE_EXTERN_ACTION && !found_) {
      found_ = moves_.back();
    }
  }

  const Tables& tables_;
  std::vector<const char*> moves_;  // by depth: the innermost move so far
  std::optional<std::string> found_;
};

}  // namespace

BlowTally& BlowTally::operator+=(const BlowTally& more) {
  attempts += more.attempts;
  hits += more.hits;
  blocked += more.blocked;
  damage += more.damage;
  return *this;
}

void add_to(Blows& total, const Blows& more) {
  for (const auto& [type, blows] : more) {
    for (const auto& [name, tally] : blows) total[type][name] += tally;
  }
}

void BlowCounter::hear(Simulation& simulation, const arena::Happening& happening) {
  using Kind = arena::Happening::Kind;
  const arena::Body& attacker = *happening.who;
  // Whatever the arena counts as a miss is one here too, whatever its cause.
  const bool is_miss = std::exchange(misses_[attacker.entity], attacker.misses) < attacker.misses;
  if (!is_miss && happening.kind != Kind::hit && happening.kind != Kind::blocked) return;
  Swing& swing = swings_[attacker.entity];
  if (swing.tally == nullptr || swing.ticket != attacker.activity.ticket) {
    const BlowName name{MoveFinder::move_of(simulation, attacker.entity), happening.what};
    swing = {attacker.activity.ticket, &blows[simulation.type_name_of(attacker.entity)][name]};
    ++swing.tally->attempts;
  }
  if (is_miss) return;
  swing.tally->damage += happening.amount;
  if (!swing.has_hit) {
    swing.has_hit = true;
    swing.is_blocked = happening.kind == Kind::blocked;
    ++swing.tally->hits;
    swing.tally->blocked += swing.is_blocked ? 1 : 0;
  } else if (swing.is_blocked && happening.kind == Kind::hit) {
    swing.is_blocked = false;
    --swing.tally->blocked;
  }
}

}  // namespace ruse::tools
