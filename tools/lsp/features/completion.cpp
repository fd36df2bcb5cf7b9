#include "tools/lsp/features/completion.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "compiler/driver/standard_library.h"

namespace ruse::lsp {
namespace {

using enum check::DefinitionKind;
using Kinds = std::vector<check::DefinitionKind>;

constexpr std::string_view declaration_words =
    "import const enum struct blackboard shared sense event extern fn action goal machine controller subtree agent "
    "test";
constexpr std::string_view opening_words =
    "let var if else while for loop match break continue return do try push wait yield every require succeed fail "
    "defer "
    "together race commit extend choose weight limit otherwise raise send enter activate update exit on interrupt "
    "consume replan state layer override when after subtree plan stop idle run spawn advance destroy assign expect";
constexpr std::string_view inner_words =
    "true false none not and or in is mod if then else try spawn until while for within cooldown every resume on when "
    "preemptible";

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
      // A new name follows these.
      {"let var const fn action goal machine controller agent enum struct event sense state ref", {}, ""}};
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
      return;
    }
    if (previous == ".") return offer_enum_members();
    if (previous == "->") return offer_after_arrow();
    // A number is being typed.
    if (!previous.empty() && std::isdigit(static_cast<unsigned char>(previous[0])) != 0 &&
        cursor_.span(before_).end == cursor_.offset()) {
      return;
    }
    for (const Followers& next : followers()) {
      if (!is_among(previous, split_words(next.after)) || cursor_.text(before_ - 1) == ".") continue;
      offer_visible(next.kinds);
      return offer_words(next.words);
    }
    offer_anything();
  }

  void offer_after_arrow() {
    for (int token = before_; cursor_.is_on_this_line(token) && cursor_.text(token) != "{"; --token) {
      if (cursor_.text(token) != "fn") continue;
      offer_built_ins(check::BuiltIn::Kind::type);
      return offer_visible({enumeration, structure, module});
    }
    offer_visible({state});
    offer_words("end fail choose");
  }

  const check::IndexedType* expected_type() const {
    if (const auto* known = analysis_.type(analysis_.index().type_expected_at(main_file, cursor_.offset())))
      return known;
    const std::string_view sign = cursor_.text(before_ - 1);
    if (sign == "==" || sign == "!=" || sign == "=" || sign == "??") return cursor_.meaning(before_ - 2).type;
    const std::optional<Call> call = cursor_.call();
    if (!call || call->callee.definition == nullptr) return nullptr;
    const auto parameters = parameters_of(analysis_, *call->callee.definition);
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
    const bool starts_item = !call && (!cursor_.is_on_this_line(before_) || previous == "{" || previous == ";");
    if (starts_item && is_outside_braces()) return offer_words(declaration_words);

    if (call && call->callee.definition != nullptr && (previous == "(" || previous == ",")) {
      for (const check::Definition* parameter : parameters_of(analysis_, *call->callee.definition)) {
        offer(Completion::Kind::argument, parameter->name + ":", {.definition = parameter});
      }
    }
    offer_visible({variable, parameter, key, sense, constant, function, action, goal, machine, controller, state, event,
                   enumeration, structure, module});
    using Kind = check::BuiltIn::Kind;
    for (const Kind kind : {Kind::value, Kind::function, Kind::type}) offer_built_ins(kind);
    if (is_in_test()) offer_built_ins(Kind::test_function);
    if (starts_item || previous == ":") offer_words(opening_words);
    if (!starts_item) offer_words(inner_words);
  }

  bool is_outside_braces() const {
    int depth = 0;
    for (int token = 0; token <= before_; ++token) {
      if (cursor_.text(token) == "{") ++depth;
      if (cursor_.text(token) == "}") depth = std::max(0, depth - 1);
    }
    return depth == 0;
  }

  bool is_in_test() const {
    const std::vector<uint32_t> declarations = analysis_.index().top_level(main_file);
    return std::any_of(declarations.begin(), declarations.end(), [&](uint32_t number) {
      const check::Definition& declaration = *analysis_.definition(number);
      return (declaration.kind == test || declaration.signature.starts_with("test ")) &&
             declaration.extent.begin <= cursor_.offset() && cursor_.offset() <= declaration.extent.end;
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
