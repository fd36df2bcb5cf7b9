#include "tools/relink/writing/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "tools/common/files.h"
#include "tools/relink/literals.h"
#include "tools/relink/writing/machine.h"

namespace ruse::relink {
namespace {

using Machines = std::vector<const Fsm*>;
// Why a machine is no variant of its base. It is empty for one that is.
using Obstacles = std::map<const Fsm*, std::string>;

std::string machine_name(std::string_view path) {
  const std::string name = tools::file_name_of(path);
  return pascal_case(name.substr(0, std::min(lower_case(name).find("_fsm_ingame"), name.find('.'))));
}

Machines addresses_of(const std::deque<Fsm>& machines) {
  Machines addresses;
  for (const Fsm& fsm : machines) addresses.push_back(&fsm);
  return addresses;
}

class ProgramWriter {
 public:
  // The first machine is the agent's.
  ProgramWriter(Machines machines, const NameList& names, Report& report)
      : machines_(std::move(machines)), declarations_(report) {
    for (const Fsm* fsm : machines_) {
      declarations_.machine_names[fsm] = declarations_.top_level.claim(machine_name(fsm->path), "Imported");
      for (const Component& component : fsm->components) declarations_.externs.learn(component);
    }
    agent_ = declarations_.top_level.claim(name_of(*machines_[0]) + "Agent", "");
    size_t bytes = 0;
    for (const Fsm* fsm : machines_) outlines_[fsm] = outline_machine(*fsm, names, declarations_, bytes);
  }

  // Each base must be among the machines.
  Obstacles obstacles() const {
    Obstacles found;
    for (const Fsm* fsm : machines_) {
      if (fsm->base != nullptr) found[fsm] = obstacle_to_variant(outlines_.at(fsm->base), outlines_.at(fsm));
    }
    return found;
  }

  // A machine with no entry among the obstacles is written out in full.
  std::string write(const Obstacles& obstacles) {
    for (const Fsm* fsm : machines_) add_machine(*fsm, obstacles);
    std::string externs = declarations_.externs.declarations();
    if (!externs.empty()) externs.insert(0, "// The game implements these. The bodies stand in for it.\n");
    return fmt::format("// Imported from {}.\n\n{}\n{}\n{}agent {} {{ run {} }}\n",
                       ticked(tools::file_name_of(machines_[0]->path)), declarations_.keys(), externs, text_, agent_,
                       name_of(*machines_[0]));
  }

 private:
  const std::string& name_of(const Fsm& fsm) const { return declarations_.machine_names.at(&fsm); }

  // A base comes before its variants.
  void add_machine(const Fsm& fsm, const Obstacles& obstacles) {
    if (!written_.insert(&fsm).second) return;
    const LayerOutline& outline = outlines_.at(&fsm);
    const std::string header = "machine " + name_of(fsm);
    const auto obstacle = obstacles.find(&fsm);
    if (obstacle != obstacles.end() && obstacle->second.empty()) {
      add_machine(*fsm.base, obstacles);
      text_ += variant_text(header + ": " + name_of(*fsm.base), outlines_.at(fsm.base), outline) + '\n';
      return;
    }
    if (obstacle != obstacles.end()) {
      text_ += fmt::format("// Written out in full with its base, {}, since {}.\n",
                           ticked(tools::file_name_of(fsm.base->path)), obstacle->second);
    }
    text_ += outline.states.empty() ? outline.heading + header + " {\nstate Entry {\nwhen true -> end\n}\n}\n\n"
                                    : layer_text(header, outline) + '\n';
  }

  Machines machines_;
  Declarations declarations_;
  std::string agent_;
  std::map<const Fsm*, LayerOutline> outlines_;
  std::set<const Fsm*> written_;
  std::string text_;
};

}  // namespace

std::string write_flattened(const Library& library, const NameList& names, Report& report) {
  return ProgramWriter(addresses_of(library.machines()), names, report).write({});
}

std::string write_with_variants(const Library& library, const NameList& names, Report& report) {
  Machines needed = addresses_of(library.machines());
  // A base that no variant needs must add no key or extern to the output, so the comparing is done on a draft.
  Machines all = needed;
  std::ranges::copy(addresses_of(library.bases()), std::back_inserter(all));
  const Obstacles obstacles = ProgramWriter(all, names, report).obstacles();

  std::set<const Fsm*> listed(needed.begin(), needed.end());
  for (size_t next = 0; next < needed.size(); ++next) {
    const Fsm* base = needed[next]->base;
    if (base != nullptr && obstacles.at(needed[next]).empty() && listed.insert(base).second) needed.push_back(base);
  }
  return ProgramWriter(needed, names, report).write(obstacles);
}

}  // namespace ruse::relink
