#include "compiler/check/declarations/skipping.h"

#include <algorithm>

#include "compiler/check/declarations/declarations.h"
#include "compiler/check/values/values.h"

namespace ruse::check {
namespace {

bool is_shared_key(const Symbol* symbol) { return symbol->key != nullptr && symbol->key->kind == vm::KeyKind::shared; }

// It says before any code is checked what lower::find_families says after.
uint32_t family_of(const Symbol& agent) {
  const auto text_of = [](const Symbol* each) -> auto& { return each->declaration->to<syntax::AgentDecl>(); };
  const Symbol* root = &agent;
  while (root->base != nullptr && text_of(root).runs.empty() && text_of(root).replacements.empty()) root = root->base;
  bool runs_something = false;
  for (const Symbol* each = root; each != nullptr; each = each->base) runs_something |= !text_of(each).runs.empty();
  return static_cast<uint32_t>(runs_something ? root->agent : agent.agent);
}

class Surveyor {
 public:
  explicit Surveyor(const Checker& checker) : checker_(checker) {
    for (const Module* module : checker.modules) places_.emplace(module, places_.size());
  }

  Survey run() {
    for (const Module* module : checker_.modules) add_module(*module);
    // So far, a module has used only what its declarations name.
    std::vector<const Module*> open;
    std::ranges::copy_if(checker_.modules, std::back_inserter(open),
                         [](const Module* module) { return std::ranges::any_of(module->symbols, is_shared_key); });
    std::set<uint32_t> found;
    while (!open.empty()) {
      const Module* module = open.back();
      open.pop_back();
      if (found.insert(places_.at(module)).second)
        open.insert(open.end(), module->used_imports.begin(), module->used_imports.end());
    }
    survey_.team_modules.assign(found.begin(), found.end());
    return std::move(survey_);
  }

 private:
  void add_module(const Module& module) {
    Survey::Module& entry = survey_.modules.emplace_back(Survey::Module{module.tree->file, {}, module.path});
    for (const Module::Import& import : module.imports) entry.imports.push_back(places_.at(import.module));
    for (const Symbol* symbol : module.symbols) {
      const int64_t number = symbol->event != nullptr ? int64_t{survey_.event_count++} : symbol->agent;
      fmt::format_to(std::back_inserter(entry.context), "\n{} {} {}", symbol->short_name, symbol->extern_name, number);
      if (symbol->kind == SymbolKind::agent) add_agent(*symbol);
    }
  }

  void add_agent(const Symbol& symbol) {
    Survey::Agent& agent = survey_.agents.emplace_back(Survey::Agent{symbol.full_name, family_of(symbol)});
    agent.modules.push_back(places_.at(symbol.module));
    for (const Symbol* each = &symbol; each != nullptr; each = each->base) {
      for (const StartingValue& cell : each->spreadsheet_values) {
        agent.modules.push_back(places_.at(cell.key->module));
        agent.cells += fmt::format("{} {} {} = {}\n", checker_.sources.name(cell.span.file), cell.span.begin,
                                   cell.key->full_name, constant_text(checker_, cell.value, true));
      }
    }
  }

  const Checker& checker_;
  std::unordered_map<const Module*, uint32_t> places_;
  Survey survey_;
};

// The program's declarations are lowered in every build, with its externs and the starting values of its shared keys.
bool is_always_checked(const Module& module) {
  return module.is_main || std::ranges::any_of(module.symbols, [](const Symbol* each) {
           return each->is_extern() || is_shared_key(each);
         });
}

// `odds` looks for its option in all of the code. The word is looked for anywhere, since no code has been read yet.
bool may_ask_for_odds(const Module& main) { return main.tree->text.find("odds") != std::string_view::npos; }

bool has_replacing_agent(const Module& module) {
  return std::ranges::any_of(module.symbols, [](const Symbol* symbol) {
    return symbol->kind == SymbolKind::agent && replaces_something(*symbol);
  });
}

void stop_skipping_imports(Module& first) {
  std::unordered_set<const Module*> seen{&first};
  for (std::vector<Module*> open{&first}; !open.empty();) {
    Module& module = *open.back();
    open.pop_back();
    module.is_skipped = false;
    for (const Module::Import& import : module.imports) {
      if (seen.insert(import.module).second) open.push_back(import.module);
    }
  }
}

}  // namespace

void skip_unchanged_modules(Checker& checker, Reuse& reuse) {
  if (checker.report.has_errors() || may_ask_for_odds(checker.main_module())) return;
  const std::vector<bool> is_unchanged = reuse.find_unchanged(Surveyor(checker).run());
  for (size_t place = 0; place < is_unchanged.size(); ++place)
    checker.modules[place]->is_skipped = is_unchanged[place] && !is_always_checked(*checker.modules[place]);
  stop_skipping_used_modules(checker);
}

bool stop_skipping_used_modules(Checker& checker) {
  const auto count_skipped = [&] { return std::ranges::count(checker.modules, true, &Module::is_skipped); };
  const auto at_first = count_skipped();
  auto skipped = at_first;
  for (auto before = skipped + 1; skipped != 0 && skipped != before; before = std::exchange(skipped, count_skipped())) {
    for (auto module = checker.modules.rbegin(); module != checker.modules.rend(); ++module) {
      if ((*module)->is_skipped) continue;
      for (Module* used : (*module)->code_imports) used->is_skipped = false;
      // A `replace` must know what all code mentions before it is read itself.
      if (!(*module)->has_all_imports && has_replacing_agent(**module)) stop_skipping_imports(**module);
      (*module)->has_all_imports = true;
    }
  }
  std::erase_if(checker.skipped_instances, [&](Instance* instance) {
    if (instance->symbol->module->is_skipped) return false;
    const bool is_test = instance->function != nullptr && instance->function->is_test;
    (is_test ? checker.unchecked_test_functions : checker.unchecked).push_back(instance);
    return true;
  });
  return skipped != at_first;
}

void finish_skipping(Checker& checker, Reuse& reuse) {
  int64_t text_size = 0, checked_size = 0;
  for (Module* module : checker.modules) {
    text_size += std::ssize(module->tree->text);
    checked_size += module->is_skipped ? 0 : std::ssize(module->tree->text);
    reuse.modules_left_out += module->is_skipped ? 1 : 0;
    reuse.strings.push_back(std::move(module->strings));
    for (const Symbol* symbol : module->symbols) {
      if (symbol->kind != SymbolKind::agent || checker.program.agents[symbol->agent] != nullptr) continue;
      checker.program.agents[symbol->agent] = checker.storage->keep(
          Agent{.name = symbol->short_name, .span = symbol->name.span, .full_name = symbol->full_name});
    }
  }
  // The limits on copies are for the whole program. It stays within them if each part keeps to half of its own share.
  const auto is_frugal = [&](int64_t left, int64_t allowance, int64_t per_byte) {
    return allowance + per_byte * text_size - left <= per_byte * checked_size / 2;
  };
  reuse.needs_whole = checker.depends_on_whole ||
                      !is_frugal(checker.instance_budget, instance_allowance, instance_bytes_per_source_byte) ||
                      !is_frugal(checker.rereading_budget, rereading_allowance, rereading_bytes_per_source_byte);
}

}  // namespace ruse::check
