// A symbol's value on the parser's stack.
#pragma once

#include <algorithm>
#include <type_traits>

#include "compiler/syntax/ast.h"

namespace ruse::syntax {

// Every value is a plain one, whose lists are in the tree's arena, so the stack can move it as bytes. Bison's own
// variant would switch on the symbol at each move, which takes longer than all the rest of parsing.
class Value {
 public:
  template <class T>
  T& as() {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= sizeof bytes_ && alignof(T) <= alignof(Value));
    return *reinterpret_cast<T*>(bytes_);
  }

 private:
  alignas(void*) unsigned char bytes_[std::max({sizeof(Field), sizeof(Trigger), sizeof(Target)})];
};

}  // namespace ruse::syntax
