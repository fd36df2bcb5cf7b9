// What a reload must not change, because the game's compiled code relies on it.
#pragma once

#include "vm/runtime/program/layouts.h"
#include "vm/runtime/reload/matching.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {

class Compatibility {
 public:
  // `to` has its bindings.
  Compatibility(const World& from, const World& to, const Matching& matching)
      : from_(from), to_(to), matching_(matching) {}

  // Reports every extern, key and event that the game could no longer use as it does.
  ruse_status check(ruse_error& error);
  // Once the new program runs: tells the host which handles and layouts the game may now give.
  void commit();

 private:
  void check_externs(Text& report);
  void check_stand_ins(Text& report) const;
  void check_values(Text& report);
  void check_bound_senses(Text& report) const;
  // A key or an event. If its layout has changed and the game relies on it, this adds a line to the report.
  void check_value(Text& report, NameKind kind, uint32_t old_type, uint32_t new_type, uint32_t name, bool is_relied_on);
  [[nodiscard]] uint32_t new_row(NameKind kind, uint32_t old_row) const;

  const World& from_;
  const World& to_;
  const Matching& matching_;
  Host& host_ = from_.host;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_ = to_.program.tables();
  ProgramLayouts old_layouts_{from_.program, host_.def.allocator};
  UsedLayouts used_{host_.def.allocator};  // for the new program
  FirstLayouts first_{host_.def.allocator};
};

}  // namespace ruse::vm
