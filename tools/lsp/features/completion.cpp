#include "tools/lsp/features/completion.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "compiler/driver/standard_library.h"
#include "compiler/syntax/keywords.h"
#include "compiler/syntax/utf8.h"

namespace ruse::lsp {
namespace {

using enum check::DefinitionKind;
using Kinds = std::vector<check::DefinitionKind>;

// What may follow a word or a sign.
struct Followers {
  std::string_view after;
  Kinds kinds;
  std::string_view words;
};

const std::vector<Followers>& followers() {
  static const std::vector<Followers> all = {
      {"do try plan run idle is", {action, goal, machine, controller, module}, ""},
      {"push", {action, goal, machine, controller, module}, "try"},
      {"on raise", {event, module}, ""},
      {"interrupt", {event, module}, "when"},
      {"override", {}, "when on"},
      {"extern", {}, "fn action"},
      {"spawn", {agent, module}, ""},
      {"subtree", {subtree, module}, ""},
      {"options", {table, module}, ""},
      {"world", {}, "sense"},
      // A new name follows these.
      {"let var const fn action goal machine controller agent enum struct event sense ref", {}, ""}};
  return all;
}

std::vector<std::string_view> split_words(std::string_view words) {
  std::vector<std::string_view> parts;
  while (!words.empty()) {
    parts.push_back(words.substr(0, words.find(' ')));
    words.remove_prefix(std::min(words.size(), parts.back().size() + 1));
  }
  return parts;
}

template <class Items, class Item>
bool is_among(const Item& item, const Items& items) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

bool is_declared_with(const check::Definition& definition, std::string_view first_word) {
  constexpr std::string_view modifier = "private ";
  return std::string_view(definition.signature)
      .substr(definition.is_private ? modifier.size() : 0)
      .starts_with(first_word);
}

// The kind that a word declares, if it is one that can have a base.
std::optional<check::DefinitionKind> kind_with_base(std::string_view word) {
  if (word == "agent") return agent;
  if (word == "goal") return goal;
  if (word == "machine") return machine;
  return word == "controller" ? std::optional(controller) : std::nullopt;
}

class Completer {
 public:
  Completer(const Cursor& cursor, const std::vector<std::string>& import_folders)
      : cursor_(cursor), analysis_(cursor.analysis()), import_folders_(import_folders), before_(cursor.here() - 1) {}

  std::vector<Completion> run() {
    if (cursor_.is_in_comment()) return {};
    if (const std::optional<std::string_view> string = cursor_.string_so_far()) {
      offer_in_string(*string);
    } else if (const std::optional<std::string> folder = imported_folder()) {
      offer_modules(*folder);
    } else if (const std::optional<int> renamed = start_of_renamed_line()) {
      offer_in_renamed_line(*renamed);
    } else if (cursor_.is_on_this_line(before_)) {
      offer_after(cursor_.text(before_));
    } else {
      offer_anything();
    }
    return std::move(offers_);
  }

 private:
  void offer(Completion::Kind kind, std::string_view label, const Meaning& meaning = {}) {
    if (labels_.emplace(label).second) offers_.push_back({kind, std::string(label), meaning});
  }

  void offer(const Meaning& meaning) { offer(Completion::Kind::name, name_of(meaning), meaning); }

  void offer_words(std::string_view words) {
    for (const std::string_view word : split_words(words)) offer(Completion::Kind::keyword, word);
  }

  void offer_keywords(bool syntax::Keyword::* belongs_here) {
    for (const syntax::Keyword& keyword : syntax::keywords()) {
      if (keyword.*belongs_here) offer(Completion::Kind::keyword, keyword.word);
    }
  }

  void offer_visible(const Kinds& kinds) {
    for (const uint32_t number : analysis_.index().visible_at(main_file, cursor_.offset())) {
      const check::Definition* definition = analysis_.definition(number);
      // A parameter such as `move: action(entity)` is a step too.
      const bool is_step = definition->kind == parameter && definition->signature.find(": action") != std::string::npos;
      if (is_among(is_step ? action : definition->kind, kinds)) offer({.definition = definition});
    }
  }

  void offer_built_ins(check::BuiltIn::Kind kind) {
    for (const check::BuiltIn& built_in : check::built_ins()) {
      if (built_in.kind == kind) offer({.built_in = &built_in});
    }
  }

  void offer_in_string(std::string_view so_far) {
    const size_t brace = so_far.find_last_of("{}");
    if (brace == std::string_view::npos || so_far[brace] != '{' || so_far.find('.', brace) != std::string_view::npos)
      return;
    offer_visible({variable, parameter, key, sense, constant, function});
    offer_built_ins(check::BuiltIn::Kind::value);
  }

  void offer_after(std::string_view previous) {
    if (cursor_.is_member_dot(before_)) {
      for (const Meaning& member : cursor_.members(cursor_.meaning(before_ - 1))) offer(member);
      return offer_in_modules();
    }
    if (previous == "private" && is_outside_braces()) return offer_after_private();
    if (previous == ".") return offer_enum_members();
    if (previous == "->") return offer_after_arrow();
    if (offer_for_variant(previous)) return;
    if (previous == "team" && cursor_.text(before_ - 1) == "send") return offer_visible({event, module});
    // A new name follows.
    if ((previous == "options" || previous == "subtree") && is_outside_braces()) return;
    // A number is being typed.
    if (!previous.empty() && std::isdigit(static_cast<unsigned char>(previous[0])) != 0 &&
        cursor_.span(before_).end == cursor_.offset()) {
      return;
    }
    for (const Followers& next : followers()) {
      if (!is_among(previous, split_words(next.after)) || cursor_.text(before_ - 1) == ".") continue;
      // Anywhere else, these are most likely a script's own names.
      if (previous == "world" ? !is_outside_braces() : previous == "options" && !starts_item(before_)) continue;
      offer_visible(next.kinds);
      return offer_words(next.words);
    }
    offer_anything();
  }

  bool starts_item(int token) const {
    return !cursor_.is_on_this_line(token - 1) || cursor_.text(token - 1) == "{" || cursor_.text(token - 1) == ";";
  }

  // A base, a state of the base, or a part of a `replace` line. False if none of those is due.
  bool offer_for_variant(std::string_view previous) {
    if (previous == "state" && starts_item(before_)) {
      offer_inherited_states();
    } else if (previous == ":" && cursor_.text(before_ - 2) == "state" && cursor_.is_word(before_ - 1)) {
      offer_words("base");
    } else if (const auto kind = kind_with_base(cursor_.text(before_ - 2));
               kind && previous == ":" && is_outside_braces()) {
      // It is not its own base.
      labels_.insert(syntax::to_nfc(cursor_.text(before_ - 1)));
      offer_visible({*kind, module});
    } else {
      return offer_in_replace_line();
    }
    return true;
  }

  // Those that the variant has not yet named itself.
  void offer_inherited_states() {
    const check::Index& index = analysis_.index();
    const check::Definition* owner = analysis_.definition(index.owner_at(main_file, cursor_.span(before_).begin));
    if (owner == nullptr || !owner->inherits) return;
    for (const uint32_t own : owner->children) {
      if (index.definitions[own].extent.begin != cursor_.span(before_).begin)
        labels_.insert(index.definitions[own].name);
    }
    for (const uint32_t member : index.members_of(owner->base)) {
      if (index.definitions[member].kind == state) offer({.definition = &index.definitions[member]});
    }
  }

  bool offer_in_replace_line() {
    int first = before_;
    while (!starts_item(first) && cursor_.text(first - 1) != ",") --first;
    if (cursor_.text(first) != "replace" || !is_in_agent()) return false;
    const Kinds behaviours{action, goal, machine, controller};
    if (before_ > first + 1 && cursor_.text(before_) == "with") {
      const check::Definition* replaced = cursor_.meaning(before_ - 1).definition;
      const bool is_behaviour = replaced == nullptr || is_among(replaced->kind, behaviours);
      if (replaced != nullptr) labels_.insert(replaced->name);
      offer_visible(is_behaviour ? behaviours : Kinds{replaced->kind});
      offer_visible({module});
    } else if (before_ == first) {
      offer_visible({action, goal, machine, controller, function, subtree, table, module});
    } else if (cursor_.is_word(before_)) {
      offer_words("with");
    } else {
      return false;
    }
    return true;
  }

  // After a module's path, or any tail of it, come its names. After the start of one comes its next part.
  void offer_in_modules() {
    std::string written;
    for (int token = before_; cursor_.is_member_dot(token); token -= 2)
      written.insert(0, syntax::to_nfc(cursor_.text(token - 1)) + '.');
    for (const uint32_t own : analysis_.index().top_level(main_file)) {
      const check::Definition& import = *analysis_.definition(own);
      if (import.module_file == check::no_entry) continue;
      offer_in_module(import, analysis_.index().module_paths[import.module_file], written);
      // It may be imported by another path than its own.
      offer_in_module(import, import.signature.substr(import.signature.find(' ') + 1), written);
    }
  }

  void offer_in_module(const check::Definition& import, const std::string& module_path, const std::string& written) {
    const std::string path = '.' + module_path + '.';
    const size_t found = path.rfind('.' + written);
    if (found == std::string::npos) return;
    const std::string rest = path.substr(found + 1 + written.size());
    if (!rest.empty()) return offer(Completion::Kind::module, rest.substr(0, rest.find('.')));
    for (const Meaning& member : cursor_.members({.definition = &import})) offer(member);
  }

  void offer_after_private() {
    for (const syntax::Keyword& keyword : syntax::keywords()) {
      if (keyword.in_file && !is_among(keyword.word, split_words("private import renamed")))
        offer(Completion::Kind::keyword, keyword.word);
    }
  }

  std::optional<int> start_of_renamed_line() const {
    for (int token = before_; cursor_.is_on_this_line(token) && cursor_.text(token) != ";"; --token) {
      if (starts_item(token) && cursor_.text(token) == "renamed" && is_outside_braces()) return token;
    }
    return std::nullopt;
  }

  // In `renamed Item.potion to flask` the old name is gone, so only its owner and the new one can be offered.
  void offer_in_renamed_line(int start) {
    const std::string_view previous = cursor_.text(before_);
    if (before_ == start) return offer_visible({enumeration, structure, event, machine});
    if (previous != "to" || before_ == start + 1) return offer_words(previous == "." ? "" : "to");
    if (cursor_.is_member_dot(before_ - 2)) {
      if (const check::Definition* owner = cursor_.meaning(before_ - 3).definition) {
        for (const uint32_t child : analysis_.index().members_of(analysis_.number_of(*owner))) {
          if (analysis_.definition(child)->kind != parameter) offer({.definition = analysis_.definition(child)});
        }
      }
      return;
    }
    offer_visible({key, sense, action, goal, machine, controller, agent, event, enumeration, structure});
  }

  void offer_after_arrow() {
    for (int token = before_; cursor_.is_on_this_line(token) && cursor_.text(token) != "{"; --token) {
      if (cursor_.text(token) != "fn" && (cursor_.text(token) != "action" || !is_outside_braces())) continue;
      offer_built_ins(check::BuiltIn::Kind::type);
      return offer_visible({enumeration, structure, module});
    }
    offer_visible({state});
    offer_words("end fail choose");
  }

  // What can be given by name.
  std::vector<const check::Definition*> arguments_of(const Call& call) const {
    std::vector<const check::Definition*> found;
    if (!call.is_spawn)
      return call.callee.definition != nullptr ? parameters_of(analysis_, *call.callee.definition) : found;
    for (const uint32_t number : analysis_.index().visible_at(main_file, cursor_.offset())) {
      const check::Definition* each = analysis_.definition(number);
      if (is_declared_with(*each, "blackboard ") || is_declared_with(*each, "sense ")) found.push_back(each);
    }
    return found;
  }

  const check::IndexedType* expected_type() const {
    if (const auto* known = analysis_.type(analysis_.index().type_expected_at(main_file, cursor_.offset())))
      return known;
    const std::string_view sign = cursor_.text(before_ - 1);
    if (sign == "==" || sign == "!=" || sign == "=" || sign == "??") return cursor_.meaning(before_ - 2).type;
    const std::optional<Call> call = cursor_.call();
    if (!call) return nullptr;
    const auto parameters = arguments_of(*call);
    for (size_t place = 0; place < parameters.size(); ++place) {
      const bool is_it =
          call->argument_name.empty() ? place == call->argument : parameters[place]->name == call->argument_name;
      if (is_it) return analysis_.type(parameters[place]->type);
    }
    return nullptr;
  }

  void offer_enum_members() {
    // The dot of a number that is being typed.
    if (cursor_.is_on_this_line(before_ - 1) && cursor_.span(before_ - 1).end == cursor_.span(before_).begin &&
        std::isdigit(static_cast<unsigned char>(cursor_.text(before_ - 1)[0])) != 0) {
      return;
    }
    const check::IndexedType* type = expected_type();
    while (type != nullptr && type->element != check::no_entry) type = analysis_.type(type->element);
    const bool is_enum = type != nullptr && type->kind == check::IndexedType::Kind::enumeration;
    if ((is_enum && type->definition == check::no_entry) || cursor_.text(before_ - 2) == "outcome") {
      return offer_words("success failure timeout aborted");
    }
    const std::vector<uint32_t> candidates =
        is_enum ? std::vector{type->definition} : analysis_.index().visible_at(main_file, cursor_.offset());
    for (const uint32_t number : candidates) {
      const check::Definition* definition = analysis_.definition(number);
      if (definition->kind != enumeration) continue;
      for (const uint32_t member : definition->children) offer({.definition = analysis_.definition(member)});
    }
  }

  void offer_anything() {
    const std::string_view previous = cursor_.text(before_);
    const std::optional<Call> call = cursor_.call();
    const bool is_first = !call && starts_item(cursor_.here());
    if (is_first && is_outside_braces()) return offer_keywords(&syntax::Keyword::in_file);

    if (call && (previous == "(" || previous == ",")) {
      for (const check::Definition* parameter : arguments_of(*call))
        offer(Completion::Kind::argument, parameter->name + ":", {.definition = parameter});
      if (call->is_spawn) return;
    }
    offer_visible({variable, parameter, key, sense, constant, function, action, goal, machine, controller, state, event,
                   enumeration, structure, module});
    using Kind = check::BuiltIn::Kind;
    for (const Kind kind : {Kind::value, Kind::function, Kind::type}) offer_built_ins(kind);
    if (is_in_test()) offer_built_ins(Kind::test_function);
    if (is_first || previous == ":") offer_keywords(&syntax::Keyword::in_block);
    if (!is_first) offer_keywords(&syntax::Keyword::in_inner);
  }

  bool is_outside_braces() const {
    int depth = 0;
    for (int token = 0; token <= before_; ++token) {
      if (cursor_.text(token) == "{") ++depth;
      if (cursor_.text(token) == "}") depth = std::max(0, depth - 1);
    }
    return depth == 0;
  }

  bool is_in_test() const { return is_in_declaration("test "); }
  bool is_in_agent() const { return is_in_declaration("agent "); }

  bool is_in_declaration(std::string_view first_word) const {
    const std::vector<uint32_t> declarations = analysis_.index().top_level(main_file);
    return std::any_of(declarations.begin(), declarations.end(), [&](uint32_t number) {
      const check::Definition& declaration = *analysis_.definition(number);
      return is_declared_with(declaration, first_word) && declaration.extent.begin <= cursor_.offset() &&
             cursor_.offset() <= declaration.extent.end;
    });
  }

  // For `import enemies.`, it is "enemies/".
  std::optional<std::string> imported_folder() const {
    std::string folder;
    int token = before_;
    for (; cursor_.is_member_dot(token); token -= 2) folder.insert(0, std::string(cursor_.text(token - 1)) + '/');
    if (cursor_.text(token) == "import" && cursor_.is_on_this_line(token)) return folder;
    return std::nullopt;
  }

  void offer_modules(const std::string& folder) {
    namespace fs = std::filesystem;
    std::set<std::string> names;
    for (const driver::StandardModule& standard : driver::standard_library()) {
      if (!standard.path.starts_with(folder)) continue;
      const std::string_view rest = standard.path.substr(folder.size());
      names.emplace(rest.substr(0, rest.find_first_of("/.")));
    }
    std::vector<std::string> bases = import_folders_;
    if (const std::optional<driver::Project>& project = analysis_.project()) {
      bases.push_back(project->folder);
      bases.insert(bases.end(), project->import_folders.begin(), project->import_folders.end());
    }
    bases.push_back(fs::path(analysis_.path(main_file)).parent_path().string());
    for (const std::string& base : bases) {
      std::error_code error;
      for (fs::directory_iterator entry(fs::path(base) / folder, error), end; entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        if (path.extension() == ".ruse" ? path != analysis_.path(main_file) : entry->is_directory(error)) {
          names.insert(path.stem().string());
        }
      }
    }
    for (const std::string& name : names) {
      if (syntax::is_name(name)) offer(Completion::Kind::module, name);
    }
  }

  const Cursor& cursor_;
  const Analysis& analysis_;
  const std::vector<std::string>& import_folders_;
  int before_;  // the token before the word that is being typed
  std::vector<Completion> offers_;
  std::set<std::string> labels_;
};

}  // namespace

std::vector<Completion> complete(const Cursor& cursor, const std::vector<std::string>& import_folders) {
  return Completer(cursor, import_folders).run();
}

}  // namespace ruse::lsp
