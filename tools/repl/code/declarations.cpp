#include "tools/repl/code/declarations.h"

#include <algorithm>
#include <map>

#include "compiler/driver/files.h"

namespace ruse::tools {

std::vector<Declarations::Declaration> Declarations::declarations_of(const syntax::Tree& tree) {
  std::vector<Declaration> declarations;
  for (const syntax::Decl* declaration : tree.declarations) {
    const auto* keys = declaration->as<syntax::KeysDecl>();
    if (const auto* import = declaration->as<syntax::ImportDecl>()) {
      declarations.push_back({"import " + syntax::spelling(import->path), declaration->span});
    } else if (keys != nullptr && keys->scope == syntax::KeyScope::sense) {
      for (const syntax::Field& key : keys->keys)
        declarations.push_back({std::string(key.name.text), key.span, "sense "});
    } else if (keys != nullptr) {
      const char* opening = keys->scope == syntax::KeyScope::shared ? "shared { " : "blackboard { ";
      for (const syntax::Field& key : keys->keys)
        declarations.push_back({std::string(key.name.text), key.span, opening, " }"});
    } else if (declaration->kind != syntax::DeclKind::test) {
      declarations.push_back({std::string(declaration->name.text), declaration->span});
    }
  }
  return declarations;
}

void Declarations::add(const syntax::Tree& tree, const std::string& loaded_path) {
  Group group{loaded_path, ++additions_, declarations_of(tree)};
  const auto earlier = std::find_if(groups_.begin(), groups_.end(), [&](const Group& other) {
    return !loaded_path.empty() && !other.path.empty() &&
           driver::canonical_path(other.path) == driver::canonical_path(loaded_path);
  });
  if (earlier != groups_.end()) {
    *earlier = std::move(group);
  } else if (!group.declarations.empty() || !loaded_path.empty()) {
    groups_.push_back(std::move(group));
  }
}

std::map<std::string_view, uint32_t> Declarations::latest_ages() const {
  std::map<std::string_view, uint32_t> latest;
  for (const Group& group : groups_) {
    for (const Declaration& declaration : group.declarations) {
      latest[declaration.name] = std::max(latest[declaration.name], group.age);
    }
  }
  return latest;
}

std::set<std::string> Declarations::typed_names() const {
  std::set<std::string> names;
  const auto latest = latest_ages();
  for (const Group& group : groups_) {
    for (const Declaration& declaration : group.declarations) {
      if (group.path.empty() && latest.at(declaration.name) == group.age && syntax::is_name(declaration.name))
        names.insert(declaration.name);
    }
  }
  return names;
}

bool Declarations::is_loaded(const std::string& path) const {
  return std::ranges::any_of(loaded_paths(), [&](const std::string& loaded) {
    return driver::canonical_path(loaded) == driver::canonical_path(path);
  });
}

void Declarations::write(const syntax::Sources& sources, Assembly& assembly, bool only_typed) const {
  const auto latest = latest_ages();
  for (const Group& group : groups_) {
    for (const Declaration& declaration : group.declarations) {
      if (latest.at(declaration.name) != group.age || (only_typed && !group.path.empty())) continue;
      assembly.add(declaration.opening);
      assembly.copy(sources, declaration.span);
      assembly.add(std::string(declaration.closing) + '\n');
    }
  }
}

std::vector<std::string> Declarations::loaded_paths() const {
  std::vector<std::string> paths;
  for (const Group& group : groups_) {
    if (!group.path.empty()) paths.push_back(group.path);
  }
  return paths;
}

std::vector<std::string> Declarations::names() const {
  std::vector<std::string> names;
  for (const Group& group : groups_) {
    for (const Declaration& declaration : group.declarations) {
      if (syntax::is_name(declaration.name)) names.push_back(declaration.name);
    }
  }
  return names;
}

}  // namespace ruse::tools
