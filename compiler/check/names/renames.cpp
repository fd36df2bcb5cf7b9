#include "compiler/check/names/renames.h"

#include <algorithm>

#include "compiler/check/names/full_names.h"
#include "compiler/check/names/lookup.h"
#include "compiler/check/names/speller.h"

namespace ruse::check {
namespace {

// So many lines may lead from an old name to today's.
constexpr int longest_chain = 256;

// A state, a field or a member.
struct Part {
  const Symbol* owner;
  vm::NameKind kind;
  Name name;
  const void* siblings;  // the list that it is in, where names differ. A machine has one for each layer
};
using Parts = std::multimap<std::string_view, Part>;  // by name

void add_states(const Symbol& machine, syntax::List<const syntax::Clause*> clauses, Parts& parts) {
  for (const syntax::Clause* clause : clauses) {
    if (const auto* layer = clause->as<syntax::LayerClause>()) add_states(machine, layer->clauses, parts);
    if (const auto* state = clause->as<syntax::StateClause>()) {
      parts.emplace(state->name.text, Part{&machine, vm::NameKind::state, state->name, clauses.data()});
      add_states(machine, state->clauses, parts);
    }
  }
}

void add_parts(const Symbol& owner, Parts& parts) {
  const auto add = [&](vm::NameKind kind, const auto& list) {
    for (const auto& part : list) parts.emplace(part.name.text, Part{&owner, kind, part.name, list.data()});
  };
  const syntax::Decl& written = *owner.declaration;
  if (const auto* enumeration = written.as<syntax::EnumDecl>()) add(vm::NameKind::member, enumeration->members);
  if (const auto* structure = written.as<syntax::StructDecl>()) add(vm::NameKind::field, structure->fields);
  if (const auto* event = written.as<syntax::EventDecl>()) add(vm::NameKind::field, event->fields);
  if (const auto* behaviour = written.as<syntax::BehaviourDecl>()) add_states(owner, behaviour->clauses, parts);
}

// The first of the part's siblings with this name; optional.
const Part* find_sibling(const Parts& parts, const Part& part, std::string_view name) {
  const auto [first, last] = parts.equal_range(name);
  const auto found =
      std::find_if(first, last, [&](const auto& entry) { return entry.second.siblings == part.siblings; });
  return found == last ? nullptr : &found->second;
}

std::string_view noun_of_part(vm::NameKind kind) {
  return kind == vm::NameKind::state ? "state" : kind == vm::NameKind::field ? "field" : "member";
}

// The `renamed` lines of one file.
class RenameChecker {
 public:
  RenameChecker(Checker& checker, Module& module) : body_(checker, module) {}

  void check_all() {
    std::vector<const syntax::RenamedDecl*> lines;
    for (const syntax::Decl* declaration : body_.module.tree->declarations) {
      const auto* line = declaration->as<syntax::RenamedDecl>();
      if (line && !line->damaged && is_first_for_its_name(*line)) lines.push_back(line);
    }
    for (const syntax::RenamedDecl* line : lines) check(line->before, newest_name(*line));
  }

 private:
  bool is_first_for_its_name(const syntax::RenamedDecl& line) {
    const auto [first, is_new] = by_old_name_.emplace(syntax::spelling(line.before), &line);
    if (is_new) return true;
    body_.error(line.before.span, "`{}` is already renamed", first->first)
        .with_help("remove one of the two lines")
        .with_note(first->second->after.span, "this is its new name");
    return false;
  }

  // `renamed a to b` stays true after `renamed b to c`, for the saves that still have `a`.
  const syntax::Path& newest_name(const syntax::RenamedDecl& line) const {
    const std::string before = syntax::spelling(line.before);
    const std::string owner = before.substr(0, before.size() - line.before.last().text.size());
    const syntax::Path* after = &line.after;
    for (int steps = 0; steps < longest_chain; ++steps) {
      auto next = by_old_name_.find(owner + std::string(after->last().text));
      if (next == by_old_name_.end()) next = by_old_name_.find(syntax::spelling(*after));
      if (next == by_old_name_.end() || next->second == &line) break;
      after = &next->second->after;
    }
    return *after;
  }

  void check(const syntax::Path& before, const syntax::Path& after) {
    // In `Guard.Fight.Close`, the owner is the machine. A part may also be named on one side only.
    for (const Names path : {before.names, after.names}) {
      for (size_t length = 1; length < path.size(); ++length) {
        const std::vector<const Symbol*> owners = find_owners(path.first(length));
        if (!owners.empty()) return check_part(owners, before.last(), after.last());
      }
    }
    const std::vector<Space> spaces = spaces_of(after.names);
    if (!spaces.empty()) return check_declaration(before, after, spaces);

    if (own_parts_.empty()) {
      for (const Symbol* symbol : body_.module.symbols) add_parts(*symbol, own_parts_);
    }
    const auto [first, end] = own_parts_.equal_range(after.last().text);
    if (first == end) return report_missing(after);
    const Symbol& owner = *first->second.owner;
    const Symbol& rival = *std::prev(end)->second.owner;
    if (before.names.size() > 1 || after.names.size() > 1) {
      report_missing_owner((before.names.size() > 1 ? before : after).names[0], owner);
    } else if (&owner == &rival) {
      check_part({&owner}, before.last(), after.last());
    } else {
      const std::string_view name = after.last().text;
      body_.error(after.span, "both `{}` and `{}` have a `{}`", owner.name.text, rival.name.text, name)
          .with_help(fmt::format("say which, as in `renamed {}.{} to {}`", owner.name.text, before.last().text, name));
    }
  }

  const Parts& parts_of(const Symbol& owner) {
    const auto [entry, is_new] = parts_.try_emplace(&owner);
    if (is_new) add_parts(owner, entry->second);
    return entry->second;
  }

  // A struct and an event may have one name.
  std::vector<const Symbol*> find_owners(Names path) {
    std::vector<const Symbol*> owners;
    for (const Space space : {Space::type, Space::event, Space::behaviour}) {
      const Symbol* symbol = find_visible(body_, path, space);
      if (!symbol || parts_of(*symbol).empty()) continue;
      owners.push_back(symbol);
      if (find_or_report(body_, path, space)) refer(path.back(), *symbol, symbol->name);
    }
    return owners;
  }

  // An agent and its controller may have one name, and be renamed together. The file's own hide imported ones.
  std::vector<Space> spaces_of(Names path) const {
    std::vector<Space> own;
    std::vector<Space> imported;
    for (const Space space : all_spaces) {
      const Symbol* symbol = find_visible(body_, path, space);
      if (symbol) (symbol->module == &body_.module ? own : imported).push_back(space);
    }
    return own.empty() ? imported : own;
  }

  void check_declaration(const syntax::Path& before, const syntax::Path& after, const std::vector<Space>& spaces) {
    const size_t known = body_.checker.program.renames.size();
    const Symbol* symbol = nullptr;
    const Symbol* namesake = nullptr;
    for (const Space space : spaces) {
      symbol = find_or_report(body_, after.names, space);
      if (!symbol) return;
      const std::optional<vm::NameKind> kind = name_kind_of(*symbol);
      if (!kind) continue;
      const bool has_path = before.names.size() > 1;
      const Symbol* old =
          has_path ? find_visible(body_, before.names, space) : symbol->module->find(before.last().text, space);
      if (old && old->kind == symbol->kind) {
        namesake = old;
        continue;
      }
      const std::string& full_name = symbol->full_name;
      const std::string path = has_path ? "" : full_name.substr(0, full_name.size() - symbol->name.text.size());
      add({*kind, "", path + syntax::spelling(before), full_name});
      if (symbol->is_extern()) add({vm::NameKind::external, "", path + syntax::spelling(before), full_name});
      refer(after.last(), *symbol, symbol->name);
    }
    if (body_.checker.program.renames.size() > known) return;
    if (namesake) return report_still_there(before.last(), namesake->name);
    body_.error(after.span, "`{}` is {}, and a save holds nothing under its name", symbol->name.text, describe(*symbol))
        .with_help("remove this line");
  }

  void check_part(const std::vector<const Symbol*>& owners, const Name& before, const Name& after) {
    const size_t known = body_.checker.program.renames.size();
    const Part* namesake = nullptr;
    for (const Symbol* owner : owners) {
      const Parts& parts = parts_of(*owner);
      const auto [first, last] = parts.equal_range(after.text);
      for (auto entry = first; entry != last; ++entry) {
        const Part& part = entry->second;
        if (const Part* old = find_sibling(parts, part, before.text)) {
          namesake = old;
          continue;
        }
        add({part.kind, owner->full_name, std::string(before.text), std::string(after.text)});
        refer(after, *owner, part.name);
        break;
      }
    }
    if (body_.checker.program.renames.size() > known || owners[0]->is_damaged()) return;
    if (namesake) return report_still_there(before, namesake->name);

    const Parts& parts = parts_of(*owners[0]);
    Diagnostic& error = body_.error(after.span, "`{}` has no {} `{}`", owners[0]->name.text,
                                    noun_of_part(parts.begin()->second.kind), after.text);
    if (!body_.checker.report.shows_errors()) return;
    Speller speller(after.text);
    for (const auto& [name, part] : parts) speller.consider(name);
    suggest_new_name(speller, error, after);
  }

  void report_missing_owner(const Name& written, const Symbol& likely) {
    if (body_.module.lacks_names) return;
    advise(body_.error(written.span, "there is no machine, struct, event or enum `{}`", written.text), written.span,
           std::string(likely.name.text));
  }

  void report_missing(const syntax::Path& after) {
    if (body_.module.lacks_names) return;
    Diagnostic& error = body_.error(after.span, "there is no `{}`", syntax::spelling(after));
    if (!body_.checker.report.shows_errors()) return;
    Speller speller(after.last().text);
    for (const Symbol* symbol : body_.module.symbols) speller.consider(symbol->name.text);
    suggest_new_name(speller, error, after.last());
  }

  static void suggest_new_name(Speller& speller, Diagnostic& error, const Name& after) {
    if (speller.suggest(error, after.span)) return;
    error.with_help("write the old name first, and after `to` the name that is declared now");
  }

  void report_still_there(const Name& before, const Name& namesake) {
    body_.error(before.span, "`{}` is still declared, so a patch would match it with itself", before.text)
        .with_help("remove this line, or give that one another name")
        .with_note(namesake.span, "it is here");
  }

  // It is no use of the name, for the `unused` warning, but it does need the import.
  void refer(const Name& written, const Symbol& symbol, const Name& declared) {
    body_.module.used_imports.insert(symbol.module);
    body_.module.renames_imports |= symbol.module != &body_.module;
    body_.checker.indexer.refer(written.span, declared.span);
  }

  void add(Rename rename) { body_.checker.program.renames.push_back(std::move(rename)); }

  Body body_;
  std::map<std::string, const syntax::RenamedDecl*> by_old_name_;
  std::unordered_map<const Symbol*, Parts> parts_;
  Parts own_parts_;  // of the whole file, once a line leaves out the owner
};

}  // namespace

void check_renames(Checker& checker) {
  checker.report.focus(nullptr, false);
  for (Module* module : checker.modules) RenameChecker(checker, *module).check_all();
}

}  // namespace ruse::check
