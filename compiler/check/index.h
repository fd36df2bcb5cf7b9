// What an editor needs to know of a program. It is filled in whether or not there are errors, for every file that was
// read. Only its tree points into the sources.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "compiler/check/built_ins.h"
#include "compiler/syntax/source.h"

namespace ruse::syntax {
struct Tree;
}

namespace ruse::check {

inline constexpr uint32_t no_entry = UINT32_MAX;

enum class DefinitionKind : uint8_t {
  module,  // an `import` line
  constant,
  enumeration,
  enum_member,
  structure,
  field,  // of a struct or an event
  key,    // blackboard or shared
  sense,
  event,
  function,
  action,
  goal,
  machine,
  controller,
  subtree,
  table,
  state,
  agent,
  test,
  parameter,
  variable,
};

struct Definition {
  DefinitionKind kind{};
  std::string name;
  syntax::Span span;                // of the name
  syntax::Span extent;              // of the whole declaration
  syntax::Span scope;               // where a parameter, a local or a state can be named; otherwise empty
  std::string signature;            // on one line: "action Approach(reach: float = 2) within 10s", "let foe: entity"
  std::string doc;                  // its `///` lines
  uint32_t type = no_entry;         // in Index::types: of a value, of a function's result, or the type that it declares
  uint32_t parent = no_entry;       // what it is a parameter, field, member or state of
  std::vector<uint32_t> children;   // those, in order
  uint32_t base = no_entry;         // of a variant; or, of a state in one, the base's state of that name
  bool inherits = false;            // it has the members of `base` too, unlike a state that takes the other's place
  uint32_t module_file = no_entry;  // the file that an `import` names, if it was found
  bool is_private = false;
  bool is_world = false;  // a `world sense`

  // Whether it is a variable of that behaviour or state as a whole, and not of one block in it.
  bool is_variable_of(const Definition& owner) const {
    return kind == DefinitionKind::variable && scope == owner.extent;
  }
};

// A use of a name. The name in the definition itself is not one.
struct Reference {
  syntax::Span span;
  uint32_t definition = 0;
};

// A starting value that a spreadsheet gives.
struct IndexedCell {
  syntax::Span span;
  uint32_t agent = 0;
  uint32_t key = 0;
};

struct IndexedType {
  enum class Kind : uint8_t { other, vec3, entity, optional, list, map, enumeration, structure };
  Kind kind{};
  std::string name;
  uint32_t element = no_entry;     // of an optional or a list; a map's value
  uint32_t definition = no_entry;  // of an enum or a struct; `Outcome` has none
};

struct TypedSpan {
  syntax::Span span;
  uint32_t type = 0;
};

// A `weight` line whose weight is a constant, in a block where every line's is.
struct Share {
  syntax::Span span;  // of the line
  float share = 0;    // of the weights in that block, from 0 to 1
};

// A file that `import "soldiers.csv"` has read. Its cells may be empty, and their spans too.
struct IndexedSpreadsheet {
  uint32_t file = 0;
  uint32_t importer = 0;              // the file whose names it sees
  std::vector<syntax::Span> headers;  // the cells that name keys
  std::vector<syntax::Span> agents;   // the cells that name agent types
};

// A path in quotes, and the spreadsheet or the scene that it leads to.
struct FileUse {
  syntax::Span path;
  uint32_t file = 0;
};

struct Index {
  std::vector<Definition> definitions;
  std::vector<IndexedType> types;
  std::vector<IndexedCell> cells;
  // These are in order of file and start.
  std::vector<Reference> references;
  std::vector<TypedSpan> expressions;   // the type of each
  std::vector<TypedSpan> expectations;  // the type that is wanted of an expression, where one is
  std::vector<Share> shares;
  std::vector<IndexedSpreadsheet> spreadsheets;
  std::vector<FileUse> file_uses;
  std::vector<std::string> module_paths;  // by file: "enemies.imp"; empty for a file that is no module
  std::shared_ptr<const syntax::Tree> main_tree;

  // An offset at the end of a name or an expression counts as in it. These give `no_entry` if there is none.
  uint32_t definition_at(uint32_t file, uint32_t offset) const;     // of the name there, be it a use or the definition
  uint32_t type_ending_at(uint32_t file, uint32_t offset) const;    // of the shortest such expression: for `x.`
  uint32_t type_expected_at(uint32_t file, uint32_t offset) const;  // for `.member`

  // What can be named there: locals, innermost first, then a base's, the file's own names and imported ones. No hidden
  // ones.
  std::vector<uint32_t> visible_at(uint32_t file, uint32_t offset) const;
  // What can be named in the spreadsheet's cell there: keys and senses in a header, and agent types below its first.
  std::vector<uint32_t> visible_in_cell(uint32_t file, uint32_t offset) const;
  // Its children, and then those that it inherits.
  std::vector<uint32_t> members_of(uint32_t definition) const;
  // The first of its bases, or itself if it has none.
  uint32_t root_of(uint32_t definition) const;
  // The innermost goal, machine, controller or state whose text goes on before and after that place, or `no_entry`.
  uint32_t owner_at(uint32_t file, uint32_t offset) const;
  // A file's declarations and imports, in order.
  std::vector<uint32_t> top_level(uint32_t file) const;
};

}  // namespace ruse::check
