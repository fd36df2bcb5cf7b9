#include "tools/lsp/features/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/syntax/utf8.h"
#include "tools/lsp/workspace/library_copy.h"

namespace ruse::lsp {
namespace {

using Analyses = std::vector<std::shared_ptr<Analysis>>;

// The mentions of one definition in one file, as one of the analyses that read the file has it.
struct FileMentions {
  const Analysis* analysis = nullptr;
  uint32_t file = 0;
  std::map<uint32_t, uint32_t> ends;  // by start. One name may be spelled in more or fewer bytes.
};
// By the file's identity.
using Mentions = std::map<std::string, FileMentions>;

// Each analysis numbers files and definitions in its own way.
uint32_t counterpart(const Analysis& from, const check::Definition& definition, const Analysis& in) {
  for (uint32_t file = 0; file < in.sources().count(); ++file) {
    if (in.identity(file) == from.identity(definition.span.file)) {
      return in.index().definition_at(file, definition.span.begin);
    }
  }
  return check::no_entry;
}

// Places in one cannot be compared with places in the other if they have read different documents of one file.
bool read_same_text(const Analysis& analysis, const Analysis& other) {
  for (uint32_t file = 0; file < other.sources().count(); ++file) {
    if (other.identity(file) == analysis.identity(main_file))
      return other.sources().contents(file) == analysis.sources().contents(main_file);
  }
  return true;
}

// A variable of a behaviour or a state is not, since a variant in any file has it too.
bool is_local(const Analysis& analysis, const check::Definition& definition) {
  if (definition.kind != check::DefinitionKind::variable) return false;
  const check::Definition* owner =
      analysis.definition(analysis.index().owner_at(definition.span.file, definition.span.begin));
  return owner == nullptr || !definition.is_variable_of(*owner);
}

bool can_be_in_spreadsheet(check::DefinitionKind kind) {
  using enum check::DefinitionKind;
  return kind == key || kind == sense || kind == agent || kind == constant || kind == enumeration ||
         kind == enum_member || kind == structure || kind == field;
}

// The states that take a base's place or extend it must keep its name, so they count as that one.
const check::Definition& first_with_name(const Analysis& analysis, uint32_t number) {
  const bool is_state = analysis.definition(number)->kind == check::DefinitionKind::state;
  return *analysis.definition(is_state ? analysis.index().root_of(number) : number);
}

std::vector<syntax::Span> spans_of(const Analysis& analysis, uint32_t number, bool with_definition) {
  const check::Index& index = analysis.index();
  const auto is_it = [&, &named = first_with_name(analysis, number)](uint32_t other) {
    return &first_with_name(analysis, other) == &named;
  };
  std::vector<syntax::Span> spans;
  for (const check::Reference& reference : index.references) {
    if (is_it(reference.definition)) spans.push_back(reference.span);
  }
  for (uint32_t other = 0; other < index.definitions.size() && with_definition; ++other) {
    if (is_it(other)) spans.push_back(index.definitions[other].span);
  }
  return spans;
}

// The programs that know the definition, among those whose main file holds one of the words, and the project's own.
Analyses programs_with(Workspace& workspace, const std::shared_ptr<Analysis>& analysis,
                       const check::Definition& definition, std::vector<std::string> words) {
  Analyses programs{analysis};
  if (is_local(*analysis, definition)) return programs;
  // A spreadsheet may name it for a file that does not.
  if (can_be_in_spreadsheet(definition.kind)) words.emplace_back("import \"");
  std::vector<std::string> paths = workspace.paths_with(words);
  // Two modules that never meet elsewhere do in the project's main file, where their names may clash.
  if (analysis->project() && !analysis->project()->main.empty()) paths.push_back(analysis->project()->main);
  for (const std::string& path : paths) {
    std::shared_ptr<Analysis> other = workspace.analysis(path);
    if (std::find(programs.begin(), programs.end(), other) == programs.end() && read_same_text(*analysis, *other) &&
        counterpart(*analysis, definition, *other) != check::no_entry) {
      programs.push_back(std::move(other));
    }
  }
  return programs;
}

Mentions gather(const Analyses& programs, const check::Definition& definition, bool with_definition) {
  Mentions mentions;
  for (const std::shared_ptr<Analysis>& program : programs) {
    const uint32_t number = counterpart(*programs.front(), definition, *program);
    if (number == check::no_entry) continue;
    for (const syntax::Span& span : spans_of(*program, number, with_definition)) {
      mentions.try_emplace(program->identity(span.file), FileMentions{program.get(), span.file})
          .first->second.ends.emplace(span.begin, span.end);
    }
  }
  return mentions;
}

Substitutes renamed_texts(const Mentions& mentions, const std::string& new_name) {
  Substitutes texts;
  for (const auto& [identity, place] : mentions) {
    const std::string_view before = place.analysis->sources().contents(place.file);
    std::string& after = texts[identity];
    size_t copied = 0;
    for (const auto& [start, end] : place.ends) {
      after.append(before.substr(copied, start - copied)).append(new_name);
      copied = end;
    }
    after.append(before.substr(copied));
  }
  return texts;
}

// A line with an error may hide a use from the index, which would then be left with the old name.
void refuse_hidden_uses(Analysis& program, const std::string& name) {
  std::set<uint32_t> broken_lines;
  for (const syntax::Diagnostic& diagnostic : program.diagnostics().all()) {
    if (diagnostic.severity == syntax::Severity::error && diagnostic.span.file == main_file) {
      broken_lines.insert(program.sources().position(diagnostic.span).line);
    }
  }
  if (broken_lines.empty()) return;
  const syntax::Tree& tree = program.tree();
  for (const syntax::Token& token : tree.tokens) {
    const syntax::Span span{main_file, token.begin, token.end};
    if (syntax::to_nfc(tree.text_of(token)) != name ||
        program.index().definition_at(main_file, token.begin) != check::no_entry)
      continue;
    if (tree.lost_declarations || broken_lines.contains(program.sources().position(span).line)) {
      throw Refusal(fmt::format("an error hides what `{}` means at {}; fix it first", name, program.brief_place(span)));
    }
  }
}

void refuse_changed_meaning(const Analysis& before, const Analysis& after, const std::string& new_name) {
  const auto& old_uses = before.index().references;
  const auto& new_uses = after.index().references;
  const auto changed = std::mismatch(old_uses.begin(), old_uses.end(), new_uses.begin(), new_uses.end(),
                                     [](const auto& a, const auto& b) { return a.definition == b.definition; });
  // `before` may have been lowered too, and `after` has not, so it can have fewer.
  if (after.diagnostics().error_count() > before.diagnostics().error_count()) {
    for (const syntax::Diagnostic& error : after.diagnostics().all()) {
      const auto& known = before.diagnostics().all();
      if (error.severity != syntax::Severity::error ||
          std::any_of(known.begin(), known.end(), [&](const auto& old) { return old.message == error.message; })) {
        continue;
      }
      throw Refusal(
          fmt::format("`{}` would be an error at {}: {}", new_name, after.brief_place(error.span), error.message));
    }
  }
  const auto& old_definitions = before.index().definitions;
  const auto rebased = std::ranges::mismatch(old_definitions, after.index().definitions, {}, &check::Definition::base,
                                             &check::Definition::base)
                           .in1;
  if (old_definitions.size() == after.index().definitions.size() && rebased != old_definitions.end()) {
    throw Refusal(fmt::format("`{}` is taken: the state at {} would take the place of its base's", new_name,
                              before.brief_place(rebased->span)));
  }
  if (changed.first == old_uses.end() && changed.second == new_uses.end()) return;
  const std::string place = changed.first != old_uses.end() ? before.brief_place(changed.first->span)
                                                            : after.brief_place(changed.second->span);
  throw Refusal(fmt::format("`{}` is taken: it would change the meaning of a name near {}", new_name, place));
}

}  // namespace

std::optional<Mention> mention_at(const Analysis& analysis, uint32_t offset) {
  const uint32_t number = analysis.index().definition_at(main_file, offset);
  if (number == check::no_entry) return std::nullopt;
  for (const syntax::Span& span : mentions_of(analysis, number)) {
    if (span.begin <= offset && offset <= span.end) return Mention{number, span};
  }
  return std::nullopt;
}

std::vector<syntax::Span> mentions_of(const Analysis& analysis, uint32_t definition) {
  std::vector<syntax::Span> spans = spans_of(analysis, definition, true);
  std::erase_if(spans, [](const syntax::Span& span) { return span.file != main_file; });
  return spans;
}

syntax::Span place_of(const check::Definition& definition) {
  return definition.module_file == check::no_entry ? definition.span : syntax::Span{definition.module_file};
}

std::vector<Location> find_references(Workspace& workspace, const std::shared_ptr<Analysis>& analysis,
                                      uint32_t definition, bool with_definition) {
  const check::Definition& named = first_with_name(*analysis, definition);
  const Analyses programs = programs_with(workspace, analysis, named, {named.name});
  std::vector<Location> locations;
  for (const auto& [identity, place] : gather(programs, named, with_definition)) {
    const std::string uri = workspace.uri(*place.analysis, place.file);
    for (const auto& [start, end] : place.ends) {
      locations.push_back({uri, place.analysis->range({place.file, start, end})});
    }
  }
  return locations;
}

std::vector<Found> find_variants(Workspace& workspace, const std::shared_ptr<Analysis>& analysis, uint32_t definition,
                                 bool only_direct) {
  const check::Definition& base = *analysis->definition(definition);
  std::map<std::pair<std::string, uint32_t>, Found> found;  // by file and place
  // The file of a variant's variant need name only that variant.
  for (std::vector<std::string> words{base.name}; !words.empty();) {
    for (const std::shared_ptr<Analysis>& program :
         programs_with(workspace, analysis, base, std::exchange(words, {}))) {
      const uint32_t number = counterpart(*analysis, base, *program);
      for (const check::Definition& each : program->index().definitions) {
        uint32_t above = each.base;
        while (!only_direct && above != number && above != check::no_entry) above = program->definition(above)->base;
        if (above != number || above == check::no_entry) continue;
        const bool is_new =
            found.try_emplace({program->identity(each.span.file), each.span.begin}, Found{program, &each}).second;
        if (is_new && !only_direct) words.push_back(each.name);
      }
    }
  }
  std::vector<Found> variants;
  variants.reserve(found.size());
  for (auto& [place, variant] : found) variants.push_back(std::move(variant));
  return variants;
}

Mention renameable_at(const Analysis& analysis, uint32_t offset) {
  const std::optional<Mention> mention = mention_at(analysis, offset);
  const check::Definition* definition = mention ? &first_with_name(analysis, mention->definition) : nullptr;
  if (definition == nullptr || definition->kind == check::DefinitionKind::test) {
    throw Refusal("there is no name of yours here to rename");
  }
  if (definition->kind == check::DefinitionKind::module) throw Refusal("a module has the name of its file");
  if (is_library_copy(analysis.identity(definition->span.file))) {
    throw Refusal(fmt::format("`{}` belongs to the standard library", definition->name));
  }
  return *mention;
}

std::map<std::string, std::vector<TextEdit>> rename(Workspace& workspace, const std::shared_ptr<Analysis>& analysis,
                                                    uint32_t offset, const std::string& new_name) {
  const check::Definition& named = first_with_name(*analysis, renameable_at(*analysis, offset).definition);
  const bool is_reserved = syntax::is_reserved_word(new_name);
  if (is_reserved ? named.kind != check::DefinitionKind::enum_member : !syntax::is_name(new_name)) {
    throw Refusal(fmt::format("`{}` is {}", new_name, is_reserved ? "a reserved word" : "not a name"));
  }

  const Analyses programs = programs_with(workspace, analysis, named, {named.name, syntax::to_nfc(new_name)});
  const Mentions mentions = gather(programs, named, true);
  for (const auto& [identity, place] : mentions) {
    if (workspace.is_in_conflict(identity))
      throw Refusal(fmt::format("{} is open twice, with different text; close one of them first", identity));
  }
  const Substitutes texts = renamed_texts(mentions, new_name);
  for (const std::shared_ptr<Analysis>& program : programs) {
    refuse_hidden_uses(*program, named.name);
    refuse_changed_meaning(*program, workspace.trial_analysis(program->path(main_file), texts), new_name);
  }

  std::map<std::string, std::vector<TextEdit>> edits;
  for (const auto& [identity, place] : mentions) {
    std::vector<TextEdit>& file_edits = edits[workspace.uri(*place.analysis, place.file)];
    for (const auto& [start, end] : place.ends) {
      file_edits.push_back({place.analysis->range({place.file, start, end}), new_name});
    }
  }
  return edits;
}

}  // namespace ruse::lsp
