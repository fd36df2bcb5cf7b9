#include "vm/runtime/reload/compatibility.h"

#include "vm/runtime/world/bindings.h"

namespace ruse::vm {
namespace {

// A designer may retype such a key while the game runs: the game's next use of it is refused, and says why.
bool is_plain_blackboard_key(const ProgramTables& tables, const KeyInfo& key) {
  const TypeInfo* type = &tables.types[key.type];
  if (type->kind == TypeKind::optional) type = &tables.types[type->element];
  return !is_sensed(key.kind) && type->kind <= TypeKind::entity;
}

}  // namespace

ruse_status Compatibility::check(ruse_error& error) {
  if (!used_.prepare(new_)) return fail_for_memory(&error);
  // The recorded game took this reload.
  if (host_.is_replaying) return RUSE_OK;
  if (!old_layouts_.prepare() || !first_.extend(host_.first_layouts, from_.program)) return fail_for_memory(&error);
  ruse_error problems;
  Text report(problems.message, sizeof problems.message);
  check_externs(report);
  check_stand_ins(report);
  check_values(report);
  check_bound_senses(report);
  return report.length() == 0 ? RUSE_OK : fail(&error, RUSE_ERROR_BINDING, problems.message);
}

// A signature names a struct or an enum, but says nothing of what is in it. The running program does.
void Compatibility::check_externs(Text& report) {
  const auto describe = [](const Program& program, const ExternInfo& each) {
    return FirstLayouts::describe(program, NameKind::external, each.name, each.arguments_type, each.result_type);
  };
  for (uint32_t row = 0; row < new_.externs.size(); ++row) {
    const ruse_binding* binding = to_.game_bindings[row];
    if (binding == nullptr || binding->signature == nullptr) continue;
    const ExternInfo& after = new_.externs[row];
    const uint32_t old_row = from_.program.names.find(NameKind::external, binding->name);
    if (old_row != no_index) {
      const ExternInfo& before = old_.externs[old_row];
      if (check_extern_layouts(report, to_.program, after, old_layouts_.of(before.arguments_type),
                               old_layouts_.of(before.result_type))) {
        first_.rename(describe(from_.program, before), describe(to_.program, after));
      }
    } else if (first_.find_other(describe(to_.program, after)) != nullptr) {
      start_extern_problem(report, to_.program, after);
      report.add("its structs or enums are not as they were in an earlier program, which the game was compiled for");
    }
  }
}

// An extern that is new and unbound is taken to be a renamed one, if a bound one of its kind has lost its binding.
void Compatibility::check_stand_ins(Text& report) const {
  const ExternInfo* orphans[static_cast<uint32_t>(ExternKind::action) + 1] = {};
  for (uint32_t row = 0; row < old_.externs.size(); ++row) {
    const ExternInfo& before = old_.externs[row];
    const ruse_binding* binding = from_.game_bindings[row];
    const bool keeps_binding =
        binding != nullptr && to_.program.names.find(NameKind::external, binding->name) != no_index;
    const uint32_t counterpart = matching_.new_extern(row);
    if (!is_bound(from_.bindings[row]) || before.used == 0 ||
        (counterpart != no_index && is_bound(to_.bindings[counterpart])))
      continue;
    if (counterpart == no_index && !keeps_binding) orphans[static_cast<uint32_t>(before.kind)] = &before;
    if (counterpart == no_index || new_.externs[counterpart].used == 0 || new_.externs[counterpart].has_stand_in == 0)
      continue;
    start_extern_problem(report, to_.program, new_.externs[counterpart]);
    report.add(
        {"the game binds it as `", from_.program.name_of(before), "`, so its stand-in would take the game's place"});
  }
  for (uint32_t row = 0; row < new_.externs.size(); ++row) {
    const ExternInfo& after = new_.externs[row];
    const ExternInfo* orphan = orphans[static_cast<uint32_t>(after.kind)];
    if (orphan == nullptr || after.used == 0 || after.has_stand_in == 0 || is_bound(to_.bindings[row])) continue;
    const uint32_t earlier = from_.program.names.find(NameKind::external, to_.program.name_of(after));
    if (earlier != no_index && old_.externs[earlier].used != 0) continue;
    start_extern_problem(report, to_.program, after);
    report.add(
        {"it has no binding, and `", from_.program.name_of(*orphan),
         "`, which the game binds, is gone. If that was renamed, keep the game's name; if not, remove it and add "
         "this in two reloads"});
  }
}

void Compatibility::check_values(Text& report) {
  for (uint32_t key = 0; key < old_.keys.size(); ++key) {
    const uint32_t counterpart = matching_.new_key(key);
    if (counterpart == no_index || old_.keys[key].kind == KeyKind::timer) continue;
    const bool is_used = host_.used_layouts.of_key(key) != nullptr;
    const bool is_read_from_an_array = std::any_of(from_.bound_senses.begin(), from_.bound_senses.end(),
                                                   [&](const BoundSense& sense) { return sense.key == key; });
    if (is_used) used_.of_key(counterpart) = &UsedLayouts::unchecked;
    // The game writes the two kinds with different calls.
    const bool is_of_world = new_.keys[counterpart].kind == KeyKind::world;
    if (is_used && is_of_world != (old_.keys[key].kind == KeyKind::world)) {
      report.add({report.length() != 0 ? "\n`" : "`", to_.program.name_of(new_.keys[counterpart]), "` is ",
                  is_of_world ? "now" : "no longer", " a world sense, which the game was not compiled for"});
    }
    check_value(report, NameKind::key, old_.keys[key].type, new_.keys[counterpart].type, new_.keys[counterpart].name,
                is_read_from_an_array || (is_used && !is_plain_blackboard_key(old_, old_.keys[key])));
  }
  for (uint32_t event = 0; event < old_.events.size(); ++event) {
    const uint32_t counterpart = matching_.new_event(event);
    if (counterpart == no_index) continue;
    const bool is_used = host_.used_layouts.of_event(event) != nullptr;
    if (is_used) used_.of_event(counterpart) = &UsedLayouts::unchecked;
    check_value(report, NameKind::event, old_.events[event].fields_type, new_.events[counterpart].fields_type,
                new_.events[counterpart].name, is_used);
  }
}

void Compatibility::check_value(Text& report, NameKind kind, uint32_t old_type, uint32_t new_type, uint32_t name,
                                bool is_relied_on) {
  char difference[512];
  Text text(difference, sizeof difference);
  const char* shown = to_.program.text(short_name(new_, kind, name));
  if (matches_layout(to_.program, new_type, old_layouts_.of(old_type), shown, name, text)) {
    if (new_.renames.empty()) return;
    first_.rename(FirstLayouts::describe(from_.program, kind, 0, old_type),
                  FirstLayouts::describe(to_.program, kind, name, new_type));
  } else if (is_relied_on) {
    report.add(
        {report.length() != 0 ? "\n" : "", "the game was compiled for another layout of `", shown, "`: ", difference});
  }
}

// As with externs, a new sense is taken to be a renamed one if one that is read from an array is gone.
void Compatibility::check_bound_senses(Text& report) const {
  uint32_t newcomer = 0;
  while (newcomer < new_.keys.size() &&
         (new_.keys[newcomer].kind != KeyKind::sense || matching_.old_key(newcomer) != no_index)) {
    ++newcomer;
  }
  for (const BoundSense& sense : from_.bound_senses) {
    const uint32_t counterpart = matching_.new_key(sense.key);
    if (counterpart != no_index ? new_.keys[counterpart].kind == KeyKind::sense : newcomer == new_.keys.size())
      continue;
    const char* name = from_.program.name_of(old_.keys[sense.key]);
    report.add(
        {report.length() != 0 ? "\n`" : "`", name, "` is no longer a sense, but the game has bound it to an array"});
    if (counterpart != no_index) return;
    const char* new_name = to_.program.name_of(new_.keys[newcomer]);
    return report.add({". If it is now `", new_name, "`, write `renamed ", name, " to ", new_name, "`"});
  }
}

uint32_t Compatibility::new_row(NameKind kind, uint32_t old_row) const {
  if (kind == NameKind::key) return matching_.new_key(old_row);
  return kind == NameKind::agent ? matching_.new_type(old_row) : matching_.new_event(old_row);
}

void Compatibility::commit() {
  std::swap(host_.used_layouts, used_);
  std::swap(host_.first_layouts, first_);
  if (host_.trusts_rows) return;
  for (const NameKind kind : {NameKind::agent, NameKind::key, NameKind::event}) {
    uint32_t& first_retired = host_.first_retired_rows[static_cast<uint32_t>(kind)];
    for (uint32_t row = 0; row < std::min(from_.program.handles.row_count(kind), first_retired); ++row) {
      if (new_row(kind, row) != row) first_retired = row;
    }
    to_.program.handles.retire_rows(kind, first_retired);
  }
}

}  // namespace ruse::vm
