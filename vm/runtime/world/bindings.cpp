#include "vm/runtime/world/bindings.h"

#include "vm/runtime/program/layouts.h"
#include "vm/runtime/program/signatures.h"

namespace ruse::vm {
namespace {

// Collects a line for each extern that is not bound as it must be.
class Binder {
 public:
  Binder(World& world, ruse_error* error)
      : world_(world), problems_(error != nullptr ? error->message : nullptr, sizeof error->message) {}

  void bind(uint32_t index) {
    const ExternInfo& declared = program_.tables().externs[index];
    const ruse_binding* binding = world_.game_bindings[index];
    const Binding* linked = program_.linked();
    if (linked != nullptr && is_bound(linked[index])) {
      Binding direct = linked[index];
      direct.user = binding != nullptr ? binding->user : world_.host.def.hooks.user;
      world_.bind(index, direct);
    } else if (binding != nullptr) {
      if (!accepts(declared, *binding)) return;
      world_.bind(index, declared.kind == ExternKind::action
                             ? Binding{binding->user, nullptr, binding->start, binding->end}
                             : Binding{binding->user, binding->function, nullptr, nullptr});
    } else if (declared.used != 0) {
      world_.runs_stand_ins |= declared.has_stand_in != 0;
      check_unbound(declared);
    }
  }

  // One line is enough for all the uses of a `word`.
  template <class Row>
  void check_hook(View<Row> rows, bool has_hook, const char* word) {
    if (has_hook || world_.host.def.unbound == RUSE_UNBOUND_FAULTS) return;
    for (const Row& row : rows) {
      if (row.used == 0) continue;
      const ruse_position at = program_.position(row.position);
      return problems_.add({failed() ? "\n" : "", at.file, ":", at.line, ": the script uses `", word,
                            "`, but the world has no `on_script_", word, "` hook"});
    }
  }

  [[nodiscard]] bool failed() const { return problems_.length() != 0; }

 private:
  bool accepts(const ExternInfo& declared, const ruse_binding& binding) {
    if (binding.signature != nullptr && !signature_matches(program_, declared, binding.signature)) {
      return report(declared, {"the game binds it as `", binding.signature, "`"});
    }
    const bool has_layouts = binding.arguments != nullptr || binding.result != nullptr;
    if (has_layouts && !check_extern_layouts(problems_, program_, declared, binding.arguments, binding.result))
      return false;
    if (declared.kind == ExternKind::action)
      return binding.start != nullptr || report(declared, {"its binding has no `start`"});
    return binding.function != nullptr || report(declared, {"its binding has no `function`"});
  }

  void check_unbound(const ExternInfo& declared) {
    const ruse_unbound rule = world_.host.def.unbound;
    if (declared.has_stand_in == 0 && rule != RUSE_UNBOUND_FAULTS) {
      report(declared, {"it has no binding and no stand-in"});
    } else if (rule == RUSE_UNBOUND_REFUSED) {
      report(declared, {"it has no binding, and would fall back on its stand-in"});
    }
  }

  bool report(const ExternInfo& declared, const Pieces& problem) {
    start_extern_problem(problems_, program_, declared);
    problems_.add(problem);
    return false;
  }

  World& world_;
  const Program& program_ = world_.program;
  Text problems_;
};

}  // namespace

ruse_status bind_externs(World& world, ruse_error* error) {
  for (const ruse_binding& binding : world.host.bindings) {
    const uint32_t index = world.program.names.find(NameKind::external, binding.name);
    if (index != no_index) world.game_bindings[index] = &binding;
  }
  world.runs_stand_ins = false;
  Binder binder(world, error);
  for (uint32_t index = 0; index < world.bindings.size(); ++index) binder.bind(index);
  const ruse_hooks& hooks = world.host.def.hooks;
  binder.check_hook(world.program.tables().spawns, hooks.on_script_spawn != nullptr, "spawn");
  binder.check_hook(world.program.tables().destroys, hooks.on_script_destroy != nullptr, "destroy");
  if (!binder.failed()) return RUSE_OK;
  if (error != nullptr) error->status = RUSE_ERROR_BINDING;
  return RUSE_ERROR_BINDING;
}

uint32_t find_extern(const Program& program, const char* name) {
  const uint32_t index = program.names.find(NameKind::external, name);
  const char* dot = std::strrchr(name, '.');
  return index == no_index && dot != nullptr ? program.names.find(NameKind::external, dot + 1) : index;
}

void start_extern_problem(Text& report, const Program& program, const ExternInfo& declared) {
  const ruse_position at = program.position(declared.position);
  report.add({report.length() != 0 ? "\n" : "", at.file, ":", at.line, ": `", program.name_of(declared), "` is `"});
  write_signature(report, program, declared);
  report.add("`, but ");
}

bool check_extern_layouts(Text& report, const Program& program, const ExternInfo& declared,
                          const ruse_layout* arguments, const ruse_layout* result) {
  char difference[512];
  Text text(difference, sizeof difference);
  const char* name = program.name_of(declared);
  if (matches_layout(program, declared.arguments_type, arguments, name, declared.name, text) &&
      matches_layout(program, declared.result_type, result, name, declared.name, text)) {
    return true;
  }
  start_extern_problem(report, program, declared);
  report.add({"the game was compiled for another layout: ", difference});
  return false;
}

}  // namespace ruse::vm
