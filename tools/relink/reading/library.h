// A machine, and the files that it builds on or calls.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/relink/reading/fsm.h"

namespace ruse::relink {

class Library {
 public:
  Library(std::string root, Report& report) : root_(std::move(root)), report_(report) {}

  const Fsm& load(const std::string& path);
  // The first is the one that was loaded first.
  const std::deque<Fsm>& machines() const { return machines_; }

  // Gives each machine its `base`, and says whether any has one.
  bool load_bases();
  // Those that are not among the machines.
  const std::deque<Fsm>& bases() const { return bases_; }

 private:
  // The canonical paths of files, each of which needs the next.
  using Chain = std::vector<std::string>;

  Fsm& load_into(std::deque<Fsm>& home, const std::string& path);
  const Value& document(const std::string& path);
  void add_with_bases(Fsm& fsm, const std::string& path, Chain bases);
  void load_callee(Node& node);
  std::optional<std::string> find(const FileName& name, std::string_view key) const;
  void check_chain(const Chain& chain, const std::string& path, const FileName& name, std::string_view key) const;

  std::string root_;
  Report& report_;
  std::map<std::string, Value> documents_;
  std::deque<Fsm> machines_;
  std::deque<Fsm> bases_;
  std::map<std::string, Fsm*> machine_by_path_;
  Chain callers_;
};

}  // namespace ruse::relink
