// Modules, what they declare, and the instances that are made of it.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/check/effects/effects.h"
#include "compiler/model/model.h"
#include "compiler/syntax/ast.h"

namespace ruse::check {

using namespace model;  // the syntax tree's names are always qualified
using syntax::Name;

struct Instance;
struct Module;
class Replacements;
struct Symbol;

enum class SymbolKind : uint8_t { constant, key, function, type, event, behaviour, subtree, table, agent };

// Names clash only within a space, so an agent may be called what its controller is.
enum class Space : uint8_t { value, type, behaviour, event, agent };
inline constexpr std::array all_spaces{Space::value, Space::type, Space::behaviour, Space::event, Space::agent};

// Of a function or a behaviour; or a field of an event or a struct.
struct Parameter {
  Name name;
  const Type* type = nullptr;  // unless it is fixed
  uint32_t slot = 0;           // its place among those that are not fixed
  // For one that is fixed at compile time: a key, function or behaviour that has just the declared type.
  Symbol* placeholder = nullptr;

  const Expression* default_value = nullptr;
  EffectSummary* default_effects = nullptr;
  Symbol* default_symbol = nullptr;
  const syntax::Field* written = nullptr;
  Symbol* declarer = nullptr;  // whose text that is in

  bool is_fixed() const { return placeholder != nullptr; }
  bool has_default() const { return default_value != nullptr || default_symbol != nullptr; }
};

using FixedArguments = std::vector<Symbol*>;

// A value that an agent starts with.
struct StartingValue {
  Symbol* key;
  const Expression* value;
  Span span;         // of the line or the cell
  uint32_t row = 0;  // of a cell, from 1
  uint32_t column = 0;
};

struct Symbol {
  SymbolKind kind{};
  Name name;
  Module* module = nullptr;
  const syntax::Decl* declaration = nullptr;  // null for a placeholder
  const syntax::Field* field = nullptr;       // of a key
  std::string full_name;                      // "enemies.imp.rage"
  std::string short_name;                     // the shortest tail of that which no other of its kind has
  std::string extern_name;                    // of an extern: the same, among externs
  bool is_private = false;

  enum class Progress : uint8_t { untouched, scheduled, resolved };
  Progress progress = Progress::untouched;
  bool is_generic = false;
  bool is_used = false;
  bool is_written = false;
  bool is_run = false;                   // some agent's `run` line names it
  Span first_read;                       // of a key, in the main file
  std::vector<const Symbol*> passed_to;  // of a key: the placeholders of the `ref` parameters that it is given for

  const Type* type = nullptr;         // of a constant or a key; the result of a function or an action; a type itself
  const Expression* value = nullptr;  // of a constant
  Key* key = nullptr;
  Event* event = nullptr;
  int32_t agent = -1;
  std::vector<Parameter> parameters;
  std::unordered_map<std::string_view, uint32_t> positions;  // of parameters, fields or an enum's members

  Symbol* base = nullptr;         // of a variant
  bool lacks_base = false;        // it names one that has been reported
  std::vector<Symbol*> mentions;  // what its own text names that is code, or may have code in its defaults
  std::vector<StartingValue> spreadsheet_values;  // of an agent
  Replacements* replacements = nullptr;           // likewise, if it has any

  // Of a function or a behaviour with its first arguments, as in `Logic(Melee(3000))`. It has the other parameters.
  struct Application {
    Symbol* target = nullptr;
    FixedArguments fixed;
    std::vector<const Expression*> values;
  };
  Application applies;

  // The declaration as it is written. If it is generic, this one has placeholders, and is no part of the program.
  Instance* general = nullptr;
  std::vector<Instance*> instances;

  bool is_placeholder() const { return declaration == nullptr; }
  bool is_extern() const;
  bool is_damaged() const { return declaration != nullptr && (declaration->damaged || lacks_base); }
};

// A function, behaviour, subtree or table with a symbol for each of its fixed parameters.
struct Instance {
  struct Start {
    Instance* child;
    Span span;
  };

  Symbol* symbol = nullptr;
  FixedArguments fixed;
  Span first_use;
  bool is_abstract = false;
  bool has_errors = false;
  Function* function = nullptr;
  Behaviour* behaviour = nullptr;
  Subtree* subtree = nullptr;            // also of a table
  Replacements* replacements = nullptr;  // of a copy: those of the first agent to need it
  EffectSummary effects;
  std::vector<Start> starts;

  const std::string& name() const { return function ? function->name : behaviour ? behaviour->name : subtree->name; }
};

struct Module {
  std::string path;      // "std.combat"
  bool is_main = false;  // the full names of its declarations then have no path
  std::unique_ptr<syntax::Tree> tree;
  std::vector<Symbol*> symbols;
  std::array<std::unordered_map<std::string_view, Symbol*>, all_spaces.size()> names;

  struct Import {
    const syntax::ImportDecl* declaration;
    Module* module;  // null if it was not found
  };
  std::vector<Import> imports;
  std::unordered_set<const Module*> imported;
  const Module* first_importer = nullptr;
  std::unordered_set<const Module*> used_imports;
  bool renames_imports = false;
  // See reuse.h.
  std::unordered_set<Module*> code_imports;  // those whose code it names, or whose agent types it has as bases
  bool is_skipped = false;
  bool has_all_imports = false;  // none that a `replace` of its own may need is skipped
  std::vector<uint32_t> strings;
  // What may stand before an imported name: each tail of the module's path, and of the path in the `import` line.
  struct Qualifier {
    const Import* import;
    bool is_whole;
  };
  std::multimap<std::string, Qualifier, std::less<>> qualifiers;
  bool lacks_names = false;  // an error has hidden some, so an unknown name may be no mistake

  Symbol* find(std::string_view text, Space space) const {
    const auto& in_space = names[static_cast<size_t>(space)];
    const auto found = in_space.find(text);
    return found == in_space.end() ? nullptr : found->second;
  }
};

// `a.b.c`, `b.c` and `c`
std::vector<std::string_view> tails_of(std::string_view dotted_name);
Space space_of(SymbolKind kind);
// "a sense", "an action"
std::string_view describe(const Symbol& symbol);
// Its first base, and so on up to itself.
std::vector<Symbol*> lineage_of(Symbol& symbol);
std::vector<std::string_view> state_names(const Layer& layer);

}  // namespace ruse::check
