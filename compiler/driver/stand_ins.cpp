#include "compiler/driver/stand_ins.h"

#include <fmt/format.h>

#include <set>
#include <string_view>

namespace ruse::driver {

syntax::Diagnostics report_stand_ins(const model::Program& program, const ir::Module& module) {
  std::set<std::string_view> unreported;
  for (const vm::ExternInfo& info : module.tables.externs) {
    if (info.used != 0) unreported.insert(&module.tables.text[module.tables.strings[info.name].offset]);
  }

  syntax::Diagnostics diagnostics(unreported.size());
  const auto report = [&](const auto& declared) {
    if (unreported.erase(declared.full_name) == 0) return;
    diagnostics
        .warning(declared.span, "stand-in",
                 fmt::format("`{}` would fall back on its stand-in, which is not shipped", declared.name))
        .with_help("the game must bind it, or it cannot create a world");
  };
  for (const model::Function* function : program.functions) {
    if (function->is_extern && function->has_body) report(*function);
  }
  for (const model::Behaviour* behaviour : program.behaviours) {
    if (behaviour->has_stand_in) report(*behaviour);
  }
  diagnostics.sort();
  return diagnostics;
}

}  // namespace ruse::driver
