// A text with all that parsing it gives.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compiler/syntax/parse.h"

namespace ruse::syntax {

struct Parsed {
  Sources sources;
  Diagnostics diagnostics;
  std::unique_ptr<Tree> tree;

  explicit Parsed(std::string text, decltype(parse)* parser = parse)
      : tree(parser(sources, sources.add("test.ruse", std::move(text)), diagnostics)) {}

  std::string messages() const { return render(diagnostics, sources); }

  template <class T>
  const T& declaration(size_t index) const {
    return tree->declarations.at(index)->to<T>();
  }
  // The body of the first declaration, which is an action.
  List<const Stmt*> body() const { return declaration<BehaviourDecl>(0).body->statements; }
  // The value of the first declaration, which is a constant.
  const Expr& value() const { return *declaration<ConstDecl>(0).value; }
};

inline std::string repeated(const std::string& text, size_t count) {
  std::string result;
  for (size_t i = 0; i < count; ++i) result += text;
  return result;
}

}  // namespace ruse::syntax
