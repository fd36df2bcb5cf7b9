#include "compiler/driver/stand_ins.h"

#include <fmt/core.h>

#include <set>
#include <string_view>

namespace ruse::driver {

syntax::Diagnostics report_stand_ins(const model::Program& program, const ir::Module& module) {
  std::set<std::string_view> unreported;
  for (const vm::ExternInfo& info : module.tables.externs) {
    if (info.used != 0) unreported.insert(&module.tables.text[module.tables.strings[info.name].offset]);
  }

  syntax::Diagnostics diagnostics(unreported.size());
  const auto report = [&](const std::string& name, syntax::Span span) {
    if (unreported.erase(name) == 0) return;
    diagnostics
        .warning(span, "stand-in", fmt::format("`{}` would fall back on its stand-in, which is not shipped", name))
        .with_help("the game must bind it, or it cannot create a world");
  };
  for (const model::Function* function : program.functions) {
    if (function->is_extern && function->has_body) report(function->name, function->span);
  }
  for (const model::Behaviour* behaviour : program.behaviours) {
    if (behaviour->has_stand_in) report(behaviour->declared_name, behaviour->span);
  }
  diagnostics.sort();
  return diagnostics;
}

}  // namespace ruse::driver
