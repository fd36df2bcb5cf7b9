// Adds an object's tables to the program's.
#pragma once

#include "compiler/link/merging.h"

namespace ruse::link {

class TableLinker {
 public:
  // Its tables must have room for those of every object already.
  explicit TableLinker(Tables& program) : program_(program), merger_(program) {}

  // Also fills in the relocation, which has only its imports and its first entry so far.
  void add(const Tables& object, Relocation& to);

 private:
  Tables& program_;
  Merger merger_;
};

}  // namespace ruse::link
