#include "tools/repl/code/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/driver/project.h"
#include "compiler/syntax/decode.h"
#include "compiler/syntax/parse.h"
#include "tools/common/failure.h"
#include "tools/common/programs.h"
#include "tools/common/text.h"
#include "tools/odds/situation.h"
#include "tools/terminal/console.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

namespace fs = std::filesystem;

// The prompt's own file stands in for the first loaded one, so that it has the same project, and every declaration has
// the full name that it has in the game. It must have a module's name, for an edited module to import it.
std::string path_of_prompt(const std::vector<std::string>& loaded) {
  fs::path path = loaded.empty() ? "" : loaded.front();
  if (path.extension() != ".ruse" || !syntax::is_name(path.stem().string())) path.replace_filename("__prompt.ruse");
  return path.string();
}

// Where the imports of a file are looked for, but for the `-I` folders.
std::vector<std::string> folders_of(const std::string& path) {
  std::vector<std::string> folders{fs::path(path).replace_filename(".").string()};
  driver::Compilation ignored;
  if (const std::optional<driver::Project> project = driver::find_project(path, ignored)) {
    folders.push_back(project->folder);
    folders.insert(folders.end(), project->import_folders.begin(), project->import_folders.end());
  }
  return folders;
}

bool parses(const std::string& input) {
  syntax::Sources sources;
  syntax::Diagnostics diagnostics;
  const auto file = syntax::decode_source(sources, "", input, diagnostics);
  return file && !syntax::parse_repl(sources, *file, diagnostics)->has_errors;
}

// A `match` that starts a line is the statement, if it can be read as one. In brackets it gives a value.
std::string with_match_as_value(const std::string& input) {
  if (!trimmed(input).starts_with("match ") || parses(input)) return input;
  const std::string bracketed = fmt::format("({}\n)", trimmed(input));
  return parses(bracketed) ? bracketed : input;
}

bool reaches_any_module(const syntax::Decl* declaration) {
  using enum syntax::DeclKind;
  return declaration->kind == import || declaration->kind == spreadsheet || declaration->kind == renamed;
}

void add_state_names(const model::Layer* layer, std::set<std::string>& names) {
  if (layer == nullptr) return;
  for (const model::State* state : layer->states) {
    names.insert(state->name);
    for (const model::State::Component& component : state->components) add_state_names(component.layer, names);
  }
}

std::set<std::string> names_in(const model::Program& program) {
  std::set<std::string> names;
  for (const model::Type* type : program.declared_types) {
    names.insert(type->name);
    for (const model::Member& member : type->members) names.insert(member.name);
  }
  for (const model::Key* key : program.keys) names.insert(key->name);
  for (const model::Event* event : program.events) names.insert(event->name);
  for (const model::Function* function : program.functions) names.insert(function->name);
  for (const model::Behaviour* behaviour : program.behaviours) {
    names.insert(behaviour->declared_name);
    add_state_names(behaviour->layer, names);
  }
  for (const model::Agent* agent : program.agents) names.insert(agent->name);
  std::erase_if(names, [](const std::string& name) { return name.starts_with("__") || !syntax::is_name(name); });
  return names;
}

}  // namespace

Workspace::Workspace(driver::Options options, driver::Engine engine) : options_(std::move(options)), engine_(engine) {
  options_.warnings = false;
  // Each line is compiled with the program, and the optimiser would more than double the wait.
  if (engine == driver::Engine::vm) options_.optimise = options_.keeps_ir = false;
  options_.lowering = {.tracing = lower::Tracing::explain, .tests = true};
}

Draft Workspace::with_input(const std::string& text, const PromptVariables& variables) {
  syntax::Diagnostics diagnostics;
  const auto file =
      syntax::decode_source(sources_, fmt::format("<input {}>", ++inputs_), with_match_as_value(text), diagnostics);
  Draft draft{declarations_, modules_importing_prompt_};
  if (file) draft.tree = syntax::parse_repl(sources_, *file, diagnostics);
  require_no_errors(diagnostics);

  draft.declarations.add(*draft.tree);
  draft.declares = std::ranges::any_of(draft.tree->declarations, [](const syntax::Decl* declaration) {
    return declaration->kind != syntax::DeclKind::test;
  });
  if (!draft.tree->statements.empty()) draft.line = std::make_unique<Line>(*draft.tree, variables);
  if (check_in_modules(draft) && draft.line) {
    // A variable's name may be in the line only as a label, or in a string.
    const std::string error = draft.line->drop_stale_variables(*draft.compilation.program);
    if (!error.empty() && !check_input(draft)) throw Failure(error);
  }
  finish(draft);
  return draft;
}

bool Workspace::check_input(Draft& draft) const {
  // A call can be shown only if it has a value.
  const bool has_calls = draft.line && draft.line->has_calls();
  return check_part(draft, true) || (has_calls && check_part(draft, false)) || check_whole(draft, imports_, true) ||
         (has_calls && check_whole(draft, imports_, false));
}

Draft Workspace::with_modules_for(const std::optional<std::string>& text) {
  Draft draft{declarations_, modules_importing_prompt_};
  if (text) add_words(*text, draft.words);
  if (!text || !check_part(draft, false)) check_whole(draft, imports_, false);
  finish(draft);
  return draft;
}

Draft Workspace::with_files(const std::vector<std::string>& paths) { return with_files(paths, declarations_); }

Draft Workspace::with_files_again() {
  Declarations declarations = declarations_;
  declarations.drop_edits_of_modules();
  return with_files(loaded_paths(), std::move(declarations));
}

Draft Workspace::with_files(const std::vector<std::string>& paths, Declarations declarations) {
  Draft draft{std::move(declarations), modules_importing_prompt_, true};
  if (draft.declarations.edited_modules().empty()) draft.modules_importing_prompt.clear();
  syntax::Diagnostics diagnostics;
  for (const std::string& path : paths) {
    const std::optional<uint32_t> file = syntax::read_source(sources_, path, diagnostics);
    const std::unique_ptr<syntax::Tree> tree = file ? syntax::parse(sources_, *file, diagnostics) : nullptr;
    require_no_errors(diagnostics);
    draft.declarations.add(*tree, path);
  }
  std::vector<std::string> overwritten;
  std::ranges::set_difference(declarations_.typed_names(), draft.declarations.typed_names(),
                              std::back_inserter(overwritten));
  if (!overwritten.empty())
    draft.remarks.push_back("the file takes the place of what was typed for " + joined(overwritten, ", "));
  check_whole(draft, {}, false);
  finish(draft);
  return draft;
}

void Workspace::require_no_errors(const syntax::Diagnostics& diagnostics) const {
  if (!diagnostics.has_errors()) return;
  show_diagnostics(diagnostics, sources_);
  throw Failure("");
}

driver::Options Workspace::options_for(const Draft& draft, const Imports& imports) const {
  driver::Options options = options_;
  options.last_stage = driver::Stage::check;
  options.import_folders.clear();
  // The compiler itself looks round the first.
  const std::vector<std::string> loaded = draft.declarations.loaded_paths();
  for (size_t i = 1; i < loaded.size(); ++i)
    std::ranges::copy(folders_of(loaded[i]), std::back_inserter(options.import_folders));
  options.import_folders.insert(options.import_folders.end(), options_.import_folders.begin(),
                                options_.import_folders.end());
  options.import_folders.emplace_back(".");
  options.overlay = [&](const std::string& path) -> std::optional<std::string> {
    if (path == draft.path) return draft.assembly.text();
    if (const auto edited = draft.modules.find(path); edited != draft.modules.end()) return edited->second.text();
    const auto found = imports.find(path);
    return found == imports.end() ? std::nullopt : std::optional(found->second);
  };
  return options;
}

void Workspace::write_files(Draft& draft, bool shows_calls) const {
  draft.assembly = {};
  draft.declarations.write(sources_, draft.assembly, "");
  for (const syntax::Decl* declaration : draft.tree ? draft.tree->declarations : std::vector<const syntax::Decl*>()) {
    if (declaration->kind != syntax::DeclKind::test) continue;
    draft.assembly.copy(sources_, declaration->span);
    draft.assembly.add("\n");
  }
  if (draft.line) draft.line->write(sources_, draft.assembly, shows_calls);
  draft.path = path_of_prompt(draft.declarations.loaded_paths());
  draft.modules.clear();
  for (const std::string& path : draft.declarations.edited_modules()) {
    draft.declarations.write(sources_, draft.modules[path], path);
    if (draft.modules_importing_prompt.contains(path))
      draft.modules[path].add(fmt::format("import {}\n", fs::path(draft.path).stem().string()));
  }
  draft.words.insert(words_.begin(), words_.end());
  add_words(draft.assembly.text(), draft.words);
}

bool Workspace::check_whole(Draft& draft, const Imports& imports, bool shows_calls) const {
  write_files(draft, shows_calls);
  check::Outline outline;
  driver::Options options = options_for(draft, imports);
  options.index = &(draft.index = {});
  options.outline = &outline;
  draft.compilation = driver::compile(draft.path, options);
  draft.focus.start_prompt(draft.path, std::move(outline));
  draft.is_whole = true;
  return draft.compilation.succeeded();
}

bool Workspace::check_part(Draft& draft, bool shows_calls) const {
  if (draft.tree && std::ranges::any_of(draft.tree->declarations, reaches_any_module)) return false;
  write_files(draft, shows_calls);
  std::vector<std::string> edited_files;
  if (draft.declares) {
    edited_files.push_back(draft.path);
    for (const auto& [path, text] : draft.modules) edited_files.push_back(path);
  }
  driver::Options options = options_for(draft, imports_);
  options.index = &draft.index;
  draft.focus = focus_;
  std::optional<driver::Compilation> part = draft.focus.check_for_prompt(options, draft.words, edited_files);
  if (!part) return false;
  draft.compilation = std::move(*part);
  draft.is_whole = false;
  return true;
}

void Workspace::finish(Draft& draft) {
  driver::Compilation& compilation = draft.compilation;
  if (compilation.succeeded()) {
    draft.typed_tests = static_cast<uint32_t>(compilation.program->tests.size());
    if (draft.line) draft.line->add_test_to(*compilation.program);
    isolate_probe(*compilation.program);
    driver::generate(compilation, options_);
  }
  syntax::Diagnostics shown;
  for (syntax::Diagnostic diagnostic : compilation.diagnostics.all()) {
    diagnostic.span = origin_of(diagnostic.span, draft);
    // The checker takes the typed statements for a test's.
    for (std::string* text : {&diagnostic.message, &diagnostic.help}) {
      if (draft.line && draft.tree->declarations.empty() && text->starts_with("a test "))
        text->replace(0, 6, "the prompt");
    }
    for (syntax::Note& note : diagnostic.notes) note.span = origin_of(note.span, draft);
    shown.add(std::move(diagnostic));
  }
  require_no_errors(shown);

  draft.program = load_or_fail(compilation);
}

driver::Program Workspace::on_engine(const Draft& draft) const {
  if (engine_ == driver::Engine::vm) return draft.program;
  if (Console::err.is_terminal()) Console::err.line(Console::err.painter()(Style::faint, "compiling to native code"));
  return load_or_fail(draft.compilation, engine_);
}

driver::Program Workspace::declarations_on_engine() {
  if (on_engine_) return on_engine_;
  return on_engine_ = on_engine(with_modules_for(""));
}

// The file among `sources_`, to which an imported one is added when it is first needed.
uint32_t Workspace::source_for(const std::string& path, std::string_view contents) {
  for (uint32_t file = 0; file < sources_.count(); ++file) {
    if (sources_.path(file) == path && sources_.contents(file) == contents) return file;
  }
  return sources_.add(path, std::string(contents));
}

syntax::Span Workspace::origin_of(syntax::Span span, const Draft& draft) {
  const std::string& path = draft.compilation.sources.path(span.file);
  const auto edited = draft.modules.find(path);
  const Assembly* assembly = span.file == 0                  ? &draft.assembly
                             : edited != draft.modules.end() ? &edited->second
                                                             : nullptr;
  if (const auto origin = assembly ? assembly->origin_of(span) : std::nullopt) return *origin;
  return {source_for(path, draft.compilation.sources.contents(span.file)), span.begin, span.end};
}

void Workspace::accept(const Draft& draft) {
  declarations_ = draft.declarations;
  modules_importing_prompt_ = draft.modules_importing_prompt;
  words_ = draft.words;
  focus_ = draft.focus;
  const syntax::Sources& sources = draft.compilation.sources;
  const bool has_other_files = std::exchange(file_count_, sources.count()) != sources.count();
  if (draft.declares || has_other_files) on_engine_ = nullptr;
  const std::set<std::string> read(draft.compilation.files_read.begin(), draft.compilation.files_read.end());
  if (draft.is_whole) imports_.clear();
  for (uint32_t file = 1; file < sources.count(); ++file) {
    if (read.contains(sources.path(file))) imports_[sources.path(file)] = sources.contents(file);
  }
  if (draft.is_whole) names_.clear();
  names_.merge(names_in(*draft.compilation.program));
  for (const uint32_t visible : draft.index.visible_at(0, 0)) {
    const check::Definition& definition = draft.index.definitions[visible];
    if (definition.kind != check::DefinitionKind::module && !definition.name.starts_with("__"))
      names_.insert(definition.name);
  }
  if (draft.declares) note_imported_names(draft);
}

void Workspace::show(const Problem& problem, const Draft& draft) {
  std::optional<syntax::Span> span = driver::span_at(draft.compilation.sources, problem.file, problem.position);
  if (span) span = origin_of(*span, draft);
  Console::err.write(render(problem, span, sources_, diagnostic_colour()));
}

std::pair<std::string, uint32_t> Workspace::line_of(std::string_view path, syntax::Position position,
                                                    const Draft& draft) {
  const std::optional<syntax::Span> span = driver::span_at(draft.compilation.sources, path, position);
  if (!span) return {std::string(path), position.line};
  const syntax::Span origin = origin_of(*span, draft);
  return {sources_.path(origin.file), sources_.position(origin).line};
}

std::string Workspace::typed_declarations() const {
  Assembly assembly;
  declarations_.write(sources_, assembly, "", true);
  for (const std::string& path : declarations_.edited_modules()) {
    assembly.add(fmt::format("// In {}:\n", path));
    declarations_.write(sources_, assembly, path, true);
  }
  return assembly.text();
}

}  // namespace ruse::tools
