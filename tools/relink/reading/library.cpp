#include "tools/relink/reading/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "compiler/driver/files.h"

namespace ruse::relink {
namespace {

constexpr size_t max_chain = 32;

std::string relative_stem(const FileName& name) {
  return fmt::format("{0}/{0}_{1}_fsm_ingame", name.folder, name.name);
}

// Whether it can only name something directly inside a folder.
bool is_plain_file_name(std::string_view name) {
  return name != "." && name != ".." && name.find_first_of(std::string_view("/\\:\0", 4)) == std::string_view::npos;
}

}  // namespace

const Fsm& Library::load(const std::string& path) {
  const std::string canonical = driver::canonical_path(path);
  if (const auto known = machine_by_path_.find(canonical); known != machine_by_path_.end()) return *known->second;
  Fsm& fsm = machines_.emplace_back();
  fsm.path = path;
  add_with_bases(fsm, path, {});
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
      std::string path = fmt::format("{}/{}{}{}", root_, folder, relative_stem(name), extension);
      std::error_code ignored;
      if (std::filesystem::is_regular_file(path, ignored)) return path;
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
