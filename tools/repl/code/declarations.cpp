#include "tools/repl/code/declarations.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/driver/files.h"

namespace ruse::tools {
namespace {

syntax::DeclKind family_of(syntax::DeclKind kind) {
  using enum syntax::DeclKind;
  return kind == keys || kind == function ? constant : kind == enumeration ? structure : kind;
}

}  // namespace

std::vector<Declarations::Declaration> Declarations::declarations_of(const syntax::Tree& tree) {
  std::vector<Declaration> declarations;
  for (const syntax::Decl* declaration : tree.declarations) {
    const syntax::DeclKind family = family_of(declaration->kind);
    if (const auto* import = declaration->as<syntax::ImportDecl>()) {
      declarations.push_back({"import " + syntax::spelling(import->path), family, declaration->span});
    } else if (const auto* sheet = declaration->as<syntax::SpreadsheetDecl>()) {
      declarations.push_back({fmt::format("import \"{}\"", sheet->path), family, declaration->span});
    } else if (const auto* keys = declaration->as<syntax::KeysDecl>()) {
      for (const syntax::Field& key : keys->keys) {
        const bool needs_braces = keys->scope < syntax::KeyScope::sense || key.is_private;
        const char* word = keys->scope == syntax::KeyScope::sense    ? "sense"
                           : keys->scope == syntax::KeyScope::world  ? "world sense"
                           : keys->scope == syntax::KeyScope::shared ? "shared"
                                                                     : "blackboard";
        declarations.push_back(
            {std::string(key.name.text), family, key.span, keys->is_private || key.is_private,
             fmt::format("{}{} {}", keys->is_private ? "private " : "", word, needs_braces ? "{ " : ""),
             needs_braces ? " }" : ""});
      }
    } else if (const auto* renamed = declaration->as<syntax::RenamedDecl>()) {
      declarations.push_back({syntax::spelling(renamed->before), family, declaration->span});
    } else if (declaration->kind != syntax::DeclKind::test) {
      declarations.push_back({std::string(declaration->name.text), family, declaration->span, declaration->is_private});
    }
  }
  return declarations;
}

template <class Visit>
void Declarations::for_each_that_counts(const Visit& visit) const {
  std::map<decltype(Declaration().key()), uint32_t> latest;
  for (const Group& group : groups_) {
    for (const Declaration& declaration : group.declarations) {
      uint32_t& age = latest[declaration.key()];
      age = std::max(age, group.age);
    }
  }
  for (const Group& group : groups_) {
    for (const Declaration& declaration : group.declarations) {
      if (latest.at(declaration.key()) == group.age) visit(group, declaration);
    }
  }
}

// A program cannot have both `rage` and `renamed rage to fury`, so the later of the two takes the other away.
void Declarations::drop_what_is_outdated_by(const syntax::Tree& tree, const Group& added) {
  std::set<std::string_view> declared;
  for (const Declaration& declaration : added.declarations) {
    if (declaration.family != syntax::DeclKind::renamed) declared.insert(declaration.name);
  }
  std::set<std::pair<std::string, syntax::DeclKind>> gone;
  for (const syntax::Decl* declaration : tree.declarations) {
    const auto* renamed = declaration->as<syntax::RenamedDecl>();
    if (renamed == nullptr) continue;
    for (const Declaration& heir : added.declarations) {
      if (heir.name == renamed->after.last().text) gone.emplace(syntax::spelling(renamed->before), heir.family);
    }
  }
  for (Group& group : groups_) {
    std::erase_if(group.declarations, [&](const Declaration& old) {
      return old.module.empty() && (old.family == syntax::DeclKind::renamed ? declared.contains(old.name)
                                                                            : gone.contains({old.name, old.family}));
    });
  }
}

void Declarations::add(const syntax::Tree& tree, const std::string& loaded_path) {
  Group group{loaded_path.empty() ? Origin::typed : Origin::loaded, loaded_path, ++additions_, declarations_of(tree)};
  drop_what_is_outdated_by(tree, group);
  const auto earlier = std::find_if(groups_.begin(), groups_.end(), [&](const Group& other) {
    return group.origin == Origin::loaded && other.origin == Origin::loaded &&
           driver::canonical_path(other.path) == driver::canonical_path(loaded_path);
  });
  if (earlier != groups_.end()) {
    *earlier = std::move(group);
  } else if (!group.declarations.empty() || !loaded_path.empty()) {
    groups_.push_back(std::move(group));
  }
}

std::set<std::string> Declarations::new_names() const {
  std::set<std::string> names;
  if (groups_.empty() || groups_.back().age != additions_) return names;
  for (const Declaration& typed : groups_.back().declarations) {
    const bool is_known = std::any_of(groups_.begin(), groups_.end() - 1, [&](const Group& group) {
      return std::ranges::any_of(group.declarations, [&](const Declaration& old) { return old.key() == typed.key(); });
    });
    if (!is_known) names.insert(typed.name);
  }
  return names;
}

bool Declarations::is_offered_by(const syntax::Tree& module, const std::string& name) const {
  for (const Declaration& offered : declarations_of(module)) {
    const auto replaces_it = [&](const Declaration& typed) { return typed.can_replace(offered); };
    if (offered.name == name && std::ranges::any_of(groups_.back().declarations, replaces_it)) return true;
  }
  return false;
}

void Declarations::move_into(const syntax::Tree& module, const std::string& module_path, const std::string& name) {
  const bool is_edited = edited_modules().contains(module_path);
  Group original{Origin::edited_module, module_path, 0, declarations_of(module)};
  for (Declaration& offered : original.declarations) {
    offered.module = module_path;
    for (Declaration& typed : groups_.back().declarations) {
      if (typed.name == name && typed.can_replace(offered)) typed.module = module_path;
    }
  }
  if (!is_edited) groups_.insert(groups_.begin(), std::move(original));
}

std::set<std::string> Declarations::edited_modules() const {
  std::set<std::string> paths;
  for (const Group& group : groups_) {
    if (group.origin == Origin::edited_module) paths.insert(group.path);
  }
  return paths;
}

void Declarations::drop_edits_of_modules() {
  for (Group& group : groups_)
    std::erase_if(group.declarations, [](const Declaration& each) { return !each.module.empty(); });
  std::erase_if(groups_, [](const Group& group) { return group.origin == Origin::edited_module; });
}

std::set<std::string> Declarations::typed_names() const {
  std::set<std::string> names;
  for_each_that_counts([&](const Group& group, const Declaration& declaration) {
    if (group.origin == Origin::typed && declaration.family != syntax::DeclKind::renamed &&
        syntax::is_name(declaration.name))
      names.insert(declaration.name);
  });
  return names;
}

bool Declarations::is_loaded(const std::string& path) const {
  return std::ranges::any_of(loaded_paths(), [&](const std::string& loaded) {
    return driver::canonical_path(loaded) == driver::canonical_path(path);
  });
}

void Declarations::write(const syntax::Sources& sources, Assembly& assembly, const std::string& module_path,
                         bool only_typed) const {
  for_each_that_counts([&](const Group& group, const Declaration& declaration) {
    if (declaration.module != module_path || (only_typed && group.origin != Origin::typed)) return;
    assembly.add(declaration.opening);
    assembly.copy(sources, declaration.span);
    assembly.add(declaration.closing + '\n');
  });
}

std::vector<std::string> Declarations::loaded_paths() const {
  std::vector<std::string> paths;
  for (const Group& group : groups_) {
    if (group.origin == Origin::loaded) paths.push_back(group.path);
  }
  return paths;
}

}  // namespace ruse::tools
