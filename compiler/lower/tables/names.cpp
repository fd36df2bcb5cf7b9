#include "compiler/lower/tables/names.h"

#include <algorithm>
#include <utility>

namespace ruse::lower {

void describe_names(const model::Program& program, const std::vector<model::GameName>& names, Catalogue& catalogue) {
  Tables& tables = catalogue.tables();
  for (const model::GameName& name : names) {
    const uint32_t full_name = catalogue.string(name.full_name);
    if (name.full_name.find('.') != std::string::npos) {
      tables.short_names.push_back({name.kind, full_name, catalogue.string(name.short_name)});
    }
    if (name.is_private) tables.private_names.push_back({name.kind, full_name});
  }
  std::ranges::sort(tables.short_names, {}, [](const vm::ShortName& row) { return std::pair(row.name, row.kind); });

  for (const model::Rename& rename : program.renames) {
    tables.renames.push_back(
        {rename.kind, catalogue.string(rename.owner), catalogue.string(rename.before), catalogue.string(rename.after)});
  }
}

}  // namespace ruse::lower
