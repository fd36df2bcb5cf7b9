// Finds a group's object in the cache by the text of its modules, before their code is checked.
//
// An object's own key is a digest of the checked code, so it holds across many kinds of edit, but takes a check to work
// out. A *record* leads to that key from a digest of the group's modules, all that they import, and what the check's
// Survey says of them. It is stored only after all of those have been checked without an error.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/check/reuse.h"
#include "compiler/driver/cache.h"
#include "compiler/driver/compile.h"
#include "compiler/lower/groups/groups.h"

namespace ruse::driver {

struct GroupRecord {
  Digest object{};
  lower::Linkage linkage;
  std::vector<std::string> strings;  // of its modules, used or not, since two with one hash change each other's numbers
  // Each file that its code has places in, and then the digest of that. A spreadsheet can bring in any.
  std::vector<std::string> files;
};

class GroupIndex {
 public:
  // Unless it `finds`, it only stores.
  GroupIndex(const syntax::Sources& sources, const Options& options, bool finds);
  GroupIndex(const GroupIndex&) = delete;
  GroupIndex& operator=(const GroupIndex&) = delete;

  // Whether these options let a build do without some of the checked program.
  static bool suits(const Options& options);

  check::Reuse reuse;

  // Comes after the check, and says whether that has found what a check of the whole would.
  [[nodiscard]] bool conclude(const Compilation& checked);
  [[nodiscard]] bool has_found_any() const;
  // Empty if the check has not asked.
  [[nodiscard]] const std::vector<lower::Members>& groups() const { return groups_; }
  // Null if the group has to be compiled.
  [[nodiscard]] const GroupRecord* find(size_t group) const { return records_[group] ? &*records_[group] : nullptr; }
  // Threads may call it for different groups.
  void store(size_t number, const lower::Group& group, const Digest& object, const model::Program& program) const;

 private:
  std::vector<bool> find_unchanged(const check::Survey& survey);
  [[nodiscard]] std::optional<GroupRecord> read(const Digest& key) const;
  [[nodiscard]] bool has_clashing_strings(const model::Program& program) const;

  const syntax::Sources& sources_;
  const Options& options_;
  const bool finds_;
  const Cache cache_;
  bool may_store_ = false;
  std::vector<Digest> file_digests_;
  std::unordered_map<std::string_view, uint32_t> files_by_name_;
  // By group.
  std::vector<lower::Members> groups_;
  std::vector<std::vector<uint32_t>> modules_;
  std::vector<std::optional<Digest>> keys_;  // none if its modules include the main file, which imports all others
  std::vector<std::optional<GroupRecord>> records_;
};

// As `generate`, with the groups that the index has found. It fails if one's object is no longer in the cache.
void generate(Compilation& compilation, const Options& options, const GroupIndex* index);

}  // namespace ruse::driver
