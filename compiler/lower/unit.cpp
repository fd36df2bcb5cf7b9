#include "compiler/lower/unit.h"

#include <algorithm>

#include "compiler/lower/tables/limit.h"

namespace ruse::lower {

Unit::Unit(const model::Program& checked, const syntax::Sources& files, const Options& chosen)
    : whole(*this),
      program(checked),
      sources(files),
      options(chosen),
      catalogue(module.tables, sources, chosen.source_text),
      layouts(catalogue),
      literals_(number_literals(program.strings)) {
  tables.literal_numbers.assign(options.as_version_1 ? 0 : 1, 0);
  // Version 1 numbered the literals by their rows, so they came first.
  for (size_t row = 0; options.as_version_1 && row < program.strings.size(); ++row)
    catalogue.string(program.strings[row]);
  tables.program.literal_count = static_cast<uint32_t>(tables.strings.size());
  for (const uint32_t string : literals_.clashing) literal(string);
  for (uint32_t file = 0; file < sources.count(); ++file) allow_subtrees_for(file);
  declare_keys();
  declare_events();
  declare_externs();
  for (const model::Type* type : program.declared_types) layouts.of(type);
}

Unit::Unit(const Unit& of_all, const model::Program& group)
    : whole(of_all),
      program(group),
      sources(whole.sources),
      options(whole.options),
      catalogue(module.tables, sources, options.source_text),
      layouts(catalogue) {
  tables.program.team_size = whole.tables.program.team_size;
  declare_keys();
  declare_events();
  declare_externs();
}

// A literal enters the image only here, so one that only a test or a stand-in uses is not shipped.
uint32_t Unit::literal(size_t string) {
  const std::string& text = whole.program.strings[string];
  if (text.empty()) return 0;
  const uint32_t row = catalogue.string(text);
  if (options.as_version_1) return row;
  if (row >= tables.literal_numbers.size()) tables.literal_numbers.resize(size_t{row} + 1);
  return tables.literal_numbers[row] = literal_number(string);
}

void Unit::declare_keys() {
  uint32_t& team_size = tables.program.team_size;
  for (const model::Key* key : program.keys) {
    catalogue.set_latest_span(key->span);
    const Layout& layout = layouts.of(key->type);
    vm::KeyInfo row{.name = catalogue.string(key->full_name), .kind = key->kind, .type = layout.row};
    if (&whole != this) {
      row.team_offset = whole.tables.keys[whole.key(key)].team_offset;
    } else if (key->kind == vm::KeyKind::shared) {
      row.team_offset = static_cast<uint32_t>(align_up(team_size, layout.alignment));
      team_size = row.team_offset + layout.size;
      if (team_size > vm::max_agent_size) {
        throw OverLimit{key->span, "the shared keys take more than the limit of 1 MiB", "use smaller lists and maps"};
      }
    }
    rows_[key] = add_row(tables.keys, row);
  }
  team_size = static_cast<uint32_t>(align_up(team_size, 8));
}

void Unit::declare_events() {
  for (const model::Event* event : program.events) {
    catalogue.set_latest_span(event->span);
    const bool has_defaults = std::ranges::any_of(event->fields, [](auto* field) { return field->initial != nullptr; });
    const Layout& fields = has_defaults ? layouts.own_record(event->fields) : layouts.record(event->fields);
    tables.program.event_size = std::max(tables.program.event_size, fields.size);
    rows_[event] = add_row(tables.events, {catalogue.string(event->full_name), fields.row});
  }
}

void Unit::declare_externs() {
  // A copy that a `replace` has made differs only in its stand-in, so it has its original's row.
  std::unordered_map<std::string_view, uint32_t> originals;
  const auto is_copy = [&](const void* declaration, std::string_view name) {
    const auto [original, is_new] = originals.emplace(name, tables.externs.size());
    rows_[declaration] = original->second;
    return !is_new;
  };
  for (const model::Function* function : program.functions) {
    if (!function->is_extern || is_copy(function, function->full_name)) continue;
    const uint32_t position = catalogue.position(function->span);
    const bool is_query = function->result != nullptr;
    add_row(tables.externs, {.name = catalogue.string(function->full_name),
                             .kind = is_query ? vm::ExternKind::query : vm::ExternKind::command,
                             .arguments_type = layouts.record(function->parameters).row,
                             .result_type = is_query ? layouts.of(function->result).row : vm::no_index,
                             .has_stand_in = function->has_body && options.stand_ins,
                             .position = position});
  }
  originals.clear();
  for (const model::Behaviour* action : program.behaviours) {
    if (action->kind != model::Behaviour::Kind::extern_action || is_copy(action, action->full_name)) continue;
    const uint32_t position = catalogue.position(action->span);
    add_row(tables.externs, {.name = catalogue.string(action->full_name),
                             .kind = vm::ExternKind::action,
                             .arguments_type = layouts.record(action->parameters).row,
                             .result_type = action->result != nullptr ? layouts.of(action->result).row : vm::no_index,
                             .has_stand_in = action->has_stand_in && options.stand_ins,
                             .position = position});
  }
}

uint32_t Unit::timer_key(const model::Timer* timer) {
  const auto [entry, is_new] = rows_.try_emplace(timer, 0);
  if (is_new) {
    entry->second = add_row(tables.keys, {catalogue.string(timer->full_name), vm::KeyKind::timer, layouts.time().row});
  }
  return entry->second;
}

vm::Range Unit::nodes_of(const model::IsRunning& question) {
  // What no agent can run has no node.
  std::vector<uint32_t> rows;
  const auto add_nodes = [&](const auto& wanted) {
    for (const auto* each : wanted) {
      if (const auto linked = rows_in_groups.find(each); linked != rows_in_groups.end())
        rows.insert(rows.end(), linked->second.begin(), linked->second.end());
      const auto found = versions.find(each);
      if (found == versions.end()) continue;
      for (const Node* node : found->second) rows.push_back(node->row);
    }
  };
  add_nodes(question.behaviours);
  add_nodes(question.states);
  // The order of instances depends on which modules were checked.
  std::ranges::sort(rows);
  return catalogue.indices(rows);
}

uint32_t Unit::lane(uint32_t key, bool above) {
  const auto [entry, is_new] = lanes_.try_emplace({key, above}, 0);
  if (is_new) entry->second = add_row(tables.lanes, {key, above});
  return entry->second;
}

uint32_t Unit::reserve_function() { return add_row(module.functions, {}); }

uint32_t Unit::callee(const model::Function* function, bool watches) {
  const auto [entry, is_new] = callee_indices_[watches].try_emplace(function, 0);
  if (is_new) {
    entry->second = reserve_function();
    callees.push_back({function, watches, entry->second});
  }
  return entry->second;
}

uint32_t Unit::add_entry(uint32_t function, bool only_for_reloads) {
  return add_row(module.entries, {function, only_for_reloads});
}

}  // namespace ruse::lower
