// What to say of a name that means nothing, or the wrong kind of thing.
#include <algorithm>

#include "compiler/check/names/lookup.h"
#include "compiler/check/names/speller.h"

namespace ruse::check {
namespace {

std::string_view describe(Space space) {
  constexpr std::string_view nouns[] = {"a value", "a type", "a behaviour", "an event", "an agent"};
  return nouns[static_cast<size_t>(space)];
}

std::string how_to_use(const Symbol& symbol) {
  const std::string_view name = symbol.name.text;
  switch (symbol.kind) {
    case SymbolKind::function: return fmt::format("call it by itself, as `{}(...)`", name);
    case SymbolKind::event: return fmt::format("post it with `raise {0}`, or wait for it with `wait on {0}`", name);
    case SymbolKind::behaviour: return fmt::format("run it with `do {0}`, or ask `since({0})` or `ready({0})`", name);
    case SymbolKind::subtree: return fmt::format("run it with `subtree {}`", name);
    case SymbolKind::table: return fmt::format("offer its options in a `choose`, with `options {}`", name);
    case SymbolKind::agent: return fmt::format("make one with `let a = spawn {}`", name);
    case SymbolKind::type:
      if (const auto* enumeration = symbol.declaration->as<syntax::EnumDecl>()) {
        if (enumeration->members.empty()) return {};
        return fmt::format("name one of its members, such as `{}.{}`", name, enumeration->members[0].name.text);
      }
      return fmt::format("make one with `{}(...)`", name);
    default: return {};
  }
}

bool report_private(Body& body, const Name& name, Space space, const Module* within) {
  const auto found = body.checker.symbols_by_name.find(name.text);
  if (found == body.checker.symbols_by_name.end()) return false;
  for (const Symbol* symbol : found->second) {
    const bool is_imported = within ? symbol->module == within : body.module.imported.contains(symbol->module);
    if (!is_imported || !symbol->is_private || space_of(symbol->kind) != space) continue;
    body.error(name.span, "`{}` is private to `{}`", name.text, symbol->module->path)
        .with_help("to use it here, remove `private` from its declaration")
        .with_note(symbol->name.span, "it is declared here");
    return true;
  }
  return false;
}

bool report_other_kind(Body& body, const Name& name, Space space, const Module* within) {
  for (const Space other : all_spaces) {
    const Symbol* symbol = within ? within->find(name.text, other) : find_visible(body, name.text, other);
    if (!symbol) continue;
    body.error(name.span, "`{}` is {}, not {}", name.text, describe(*symbol), describe(space))
        .with_help(how_to_use(*symbol));
    return true;
  }
  const Local* local = within ? nullptr : body.find_local(name.text);
  if (!local) return false;
  body.error(name.span, "`{}` is {}, not {}", name.text, local->fixed ? describe(*local->fixed) : "a variable",
             describe(space));
  return true;
}

bool report_out_of_place(Body& body, const Name& name) {
  const std::string_view place = name.text == "dt"                              ? "in `update` and in subtrees"
                                 : name.text == "outcome"                       ? "in `defer` and `exit`"
                                 : name.text == "done" || name.text == "failed" ? "in a state of a machine"
                                                                                : "";
  if (!place.empty()) {
    body.error(name.span, "`{}` has a meaning only {}", name.text, place);
    return true;
  }
  if (std::ranges::count(body.later_variables, name.text) != 0) {
    body.error(name.span, "`{}` has no value yet here", name.text)
        .with_help("variables start in order, the base's first, and a new starting value keeps the base's place");
    return true;
  }
  if (body.context.code == CodeKind::declaration && body.owner && body.owner->kind != SymbolKind::type &&
      body.owner->positions.contains(name.text)) {
    body.error(name.span, "a default value or a cooldown cannot use the parameter `{}`", name.text);
    return true;
  }
  return false;
}

void consider_module(Speller& speller, const Body& body, const Module& module, Space space) {
  for (const Symbol* symbol : module.symbols) {
    if (symbol->is_private && &module != &body.module) continue;
    const bool makes_values = space == Space::value && symbol->kind == SymbolKind::type;
    if (space_of(symbol->kind) == space || makes_values) speller.consider(symbol->name.text);
  }
}

void consider_visible(Speller& speller, const Body& body, Space space) {
  for (const Local& local : body.locals) {
    if ((local.fixed ? space_of(local.fixed->kind) : Space::value) == space) speller.consider(local.name.text);
  }
  consider_module(speller, body, body.module, space);
  for (const Module::Import& import : body.module.imports) {
    if (import.module) consider_module(speller, body, *import.module, space);
  }
  for (const BuiltIn& built_in : built_ins()) {
    const bool is_value = built_in.kind <= BuiltIn::Kind::test_function;
    if (space == Space::value ? is_value : space == Space::type && built_in.kind == BuiltIn::Kind::type) {
      speller.consider(built_in.name);
    }
  }
  if (space != Space::value) return;
  for (const std::string_view word : {"true", "false", "none"}) speller.consider(word);
}

bool suggest_import(const Body& body, Diagnostic& error, const Name& name, Space space) {
  const auto found = body.checker.symbols_by_name.find(name.text);
  if (found == body.checker.symbols_by_name.end()) return false;
  for (const Symbol* symbol : found->second) {
    if (space_of(symbol->kind) != space || symbol->module->is_main || symbol->is_private) continue;
    const std::string line = "import " + symbol->module->path;
    const uint32_t top = body.module.imports.empty() ? 0 : body.module.imports[0].declaration->span.begin;
    const bool is_in_cell = name.span.file != body.module.tree->file;
    error
        .with_help(fmt::format("it is in another module: add `{}`{}", line,
                               is_in_cell ? " to the file that imports this spreadsheet" : ""))
        .with_fix({body.module.tree->file, top, top}, line + "\n");
    return true;
  }
  return false;
}

// `do super`, `base.enter()`
bool explain_super(const Body& body, Diagnostic& error, const Name& name) {
  if (name.text != "super" && name.text != "base") return false;
  error.with_help(
      body.owner && body.owner->base
          ? "the base's `enter`, `update`, `exit` and reactions run by themselves; to reuse its steps, move "
            "them to an action that both run"
          : "name what you mean: in its replacement's own text, a replaced name keeps its meaning");
  return true;
}

bool suggest_native(Diagnostic& error, const Name& name, Space space) {
  if (space != Space::value && space != Space::type) return false;
  const std::string_view native = space == Space::value ? native_value(name.text) : native_type(name.text);
  if (!native.empty()) {
    advise(error, name.span, std::string(native));
  } else {
    error.with_help(std::string(advice_for_foreign(name.text)));
  }
  return !error.help.empty();
}

}  // namespace

void report_unknown(Body& body, const Name& name, Space space, const Module* within) {
  if (!body.checker.report.shows_errors()) {
    body.error(name.span, "there is no `{}`", name.text);
    return;
  }
  if (report_private(body, name, space, within) || report_other_kind(body, name, space, within)) return;
  if ((within ? within : &body.module)->lacks_names) return;
  Speller speller(name.text);
  if (within) {
    consider_module(speller, body, *within, space);
    speller.suggest(body.error(name.span, "`{}` has no `{}`", within->path, name.text), name.span);
    return;
  }
  if (space == Space::value && report_out_of_place(body, name)) return;
  constexpr std::string_view nouns[] = {"", "type ", "behaviour ", "event ", "agent "};
  Diagnostic& error = body.error(name.span, "there is no {}`{}`", nouns[static_cast<size_t>(space)], name.text);
  if (suggest_import(body, error, name, space) || explain_super(body, error, name) ||
      suggest_native(error, name, space))
    return;
  consider_visible(speller, body, space);
  if (speller.suggest(error, name.span)) return;
  if (space == Space::event) {
    error.with_help(fmt::format("declare it at the top level, with `event {}`", name.text));
  } else if (space == Space::value && body.assigned_name == name.span) {
    error.with_help(
        fmt::format("declare it with `var {0} = ...`, or as a key: `blackboard {{ {0} = ... }}`", name.text));
  }
}

}  // namespace ruse::check
