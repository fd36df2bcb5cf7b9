#include "tools/relink/reading/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "compiler/driver/files.h"
#include "tools/relink/literals.h"

namespace ruse::relink {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_chain = 32;

std::string relative_stem(const FileName& name) {
  return fmt::format("{0}/{0}_{1}_fsm_ingame", name.folder, name.name);
}

// Whether it can only name something directly inside a folder.
bool is_plain_file_name(std::string_view name) {
  return name != "." && name != ".." && name.find_first_of(std::string_view("/\\:\0", 4)) == std::string_view::npos;
}

// The game's archive lower-cases its paths, so a file and a mention of it often differ in case. Of several entries
// that fit, the one with the same case comes first, and then the others by name.
std::optional<std::string> find_in_any_case(const fs::path& folder, std::string_view relative) {
  const size_t slash = relative.find('/');
  const std::string_view step = relative.substr(0, slash);
  std::error_code ignored;
  const auto look_at = [&](const fs::path& path) -> std::optional<std::string> {
    if (slash != std::string_view::npos) return find_in_any_case(path, relative.substr(slash + 1));
    return fs::is_regular_file(path, ignored) ? std::optional(path.string()) : std::nullopt;
  };
  if (auto found = look_at(folder / step)) return found;
  const std::string wanted = lower_case(step);
  std::set<fs::path> others;
  for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    const std::string name = entry->path().filename().string();
    if (name != step && lower_case(name) == wanted) others.insert(entry->path());
  }
  for (const fs::path& other : others) {
    if (auto found = look_at(other)) return found;
  }
  return std::nullopt;
}

}  // namespace

const Fsm& Library::load(const std::string& path) { return load_into(machines_, path); }

// A machine has all the nodes of its base, so each file that this needs has been found and read.
bool Library::load_bases() {
  bool has_any = false;
  for (Fsm& machine : machines_) {
    for (Fsm* fsm = &machine; fsm->base == nullptr;) {
      const std::optional<FileName> name = base_of(document(fsm->path), report_);
      const std::optional<std::string> path = name ? find(*name, "fsmName") : std::nullopt;
      if (!path) break;
      Fsm& base = load_into(bases_, *path);
      std::exchange(fsm, &base)->base = &base;
      has_any = true;
    }
  }
  return has_any;
}

Fsm& Library::load_into(std::deque<Fsm>& home, const std::string& path) {
  const std::string canonical = driver::canonical_path(path);
  if (const auto known = machine_by_path_.find(canonical); known != machine_by_path_.end()) return *known->second;
  Fsm& fsm = home.emplace_back();
  fsm.path = path;
  add_with_bases(fsm, path, {});
  if (fsm.nodes.empty())
    report_.warn(document(path).place, "this file has no `FSMNode`; guessed that its machine ends at once",
                 fsm.remarks);
  complete(fsm, report_);
  callers_.push_back(canonical);
  for (Node& node : fsm.nodes) {
    if (node.call) load_callee(node);
  }
  callers_.pop_back();
  machine_by_path_[canonical] = &fsm;
  return fsm;
}

const Value& Library::document(const std::string& path) {
  const auto [entry, is_new] = documents_.try_emplace(driver::canonical_path(path));
  if (is_new) entry->second = read_document(path, report_);
  return entry->second;
}

void Library::add_with_bases(Fsm& fsm, const std::string& path, Chain bases) {
  const Value& own = document(path);
  if (const std::optional<FileName> base = base_of(own, report_)) {
    const std::optional<std::string> base_path = find(*base, "fsmName");
    if (!base_path) {
      report_.refuse(
          base->place,
          fmt::format("the base that `fsmName` names, {}, was not found", ticked(relative_stem(*base) + ".msg")),
          "give `--root DIR`, the folder that holds `system/fsm`");
    }
    bases.push_back(driver::canonical_path(path));
    check_chain(bases, *base_path, *base, "fsmName");
    add_with_bases(fsm, *base_path, std::move(bases));
  }
  add_document(fsm, own, report_);
}

void Library::load_callee(Node& node) {
  const FileName& name = *node.call;
  if (const std::optional<std::string> path = find(name, "fsmName_")) {
    check_chain(callers_, *path, name, "fsmName_");
    node.callee = &load(*path);
    return;
  }
  report_.warn(
      name.place,
      fmt::format("{} was not found under `--root`, so an extern stands for it", ticked(relative_stem(name) + ".msg")),
      node.remarks);
}

std::optional<std::string> Library::find(const FileName& name, std::string_view key) const {
  if (!is_plain_file_name(name.folder) || !is_plain_file_name(name.name)) {
    report_.refuse(name.place, fmt::format("`{}` and its folder must be plain names, but they make the path {}", key,
                                           ticked(relative_stem(name))));
  }
  for (const std::string_view folder : {"system/fsm/", "fsm/", ""}) {
    for (const std::string_view extension : {".msg", ".json", ".msg.json"}) {
      if (const auto path = find_in_any_case(root_, fmt::format("{}{}{}", folder, relative_stem(name), extension)))
        return path;
    }
  }
  return std::nullopt;
}

void Library::check_chain(const Chain& chain, const std::string& path, const FileName& name,
                          std::string_view key) const {
  if (std::ranges::find(chain, driver::canonical_path(path)) != chain.end()) {
    report_.refuse(name.place,
                   fmt::format("`{}` names {}, which leads back here: the files form a cycle", key, ticked(name.name)));
  }
  if (chain.size() >= max_chain) {
    report_.refuse(name.place, fmt::format("`{}` makes a chain of files more than {} deep", key, max_chain));
  }
}

}  // namespace ruse::relink
