// Finds what a user has named on the command line. A name is given in full, or by any tail of it that fits only one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/literal/literal.h"
#include "compiler/model/model.h"

namespace ruse::tools {

inline constexpr std::string_view vector_fields[] = {"x", "y", "z"};

using literal::is_dotted_name;

// Picks, among full names, the one that a written name means.
class NameMatch {
 public:
  explicit NameMatch(std::string_view written);

  bool fits(const std::string& full_name) const;
  // A private declaration is meant by a tail only if no other is. Of rows with one full name, the first counts.
  void consider(size_t row, const std::string& full_name, bool is_private = false);
  // Nothing if none fits. Throws a Failure with the full names if several fit equally well.
  std::optional<uint32_t> result() const;

 private:
  std::string written_;
  uint64_t best_rank_ = 0;
  uint32_t best_row_ = 0;
  std::vector<std::string> best_names_;
};

// "; did you mean `Battle`?", or nothing if no name is close.
std::string suggestion(std::string_view written, const std::vector<std::string>& names);

// The versions of the behaviour with this bare name: one for each set of `ref`, `fn` and `action` arguments.
std::vector<const model::Behaviour*> find_versions(const model::Program& program, std::string_view name);
// Null if there is none.
const model::Agent* find_agent(const model::Program& program, std::string_view name);
// As `find_versions`, but throws a Failure that offers the names of behaviours and agents if there is none.
std::vector<const model::Behaviour*> require_behaviour(const model::Program& program, std::string_view name);

}  // namespace ruse::tools
