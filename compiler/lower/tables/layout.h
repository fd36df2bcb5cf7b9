// How values of a type lie in memory.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/model/model.h"

namespace ruse::lower {

class Catalogue;

constexpr uint64_t align_up(uint64_t size, uint64_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

struct Layout {
  struct Field {
    const Layout* layout;
    uint32_t offset;
  };
  struct Leaf {
    uint32_t offset;
    ir::Width width;
  };

  vm::TypeKind kind{};
  uint32_t row = 0;  // of the `types` table
  uint32_t size = 0, alignment = 1;
  std::vector<Field> fields;  // of a struct or a vec3
  const Layout* element = nullptr;
  const Layout* key = nullptr;
  uint32_t capacity = 0, element_offset = 0, key_offset = 0;

  // A small value is moved a leaf at a time, and so can live in registers. A large one is moved as bytes.
  bool is_small = false;
  bool is_scalar = false;
  std::vector<Leaf> leaves;

  bool has_padding = false;
  bool holds_entities = false;
  uint64_t signature = 0;  // for the shapes of version 1

  [[nodiscard]] bool is_plain_entity() const { return kind == vm::TypeKind::entity; }
  // Whether destroying an entity can change such a value.
  [[nodiscard]] bool loses_entities() const { return holds_entities && !is_plain_entity(); }
};

struct NamedLayout {
  std::string name;
  const Layout* layout;
};

// Lays types out, and gives each its row.
class Layouts {
 public:
  explicit Layouts(Catalogue& catalogue);

  const Layout& of(const model::Type* type);
  // A nameless structure: the arguments of an extern, the fields of an event.
  const Layout& record(const std::vector<NamedLayout>& fields);
  const Layout& record(const model::Variables& fields) { return record(named(fields)); }
  // One that has a row to itself, and so can have defaults.
  const Layout& own_record(const model::Variables& fields) { return structure("", named(fields)); }
  const Layout& list_of(const Layout& element, uint32_t capacity);

  const Layout& boolean() const { return built_in(vm::TypeKind::boolean); }
  const Layout& integer() const { return built_in(vm::TypeKind::integer); }
  const Layout& real() const { return built_in(vm::TypeKind::real); }
  const Layout& time() const { return built_in(vm::TypeKind::time); }
  const Layout& entity() const { return built_in(vm::TypeKind::entity); }

 private:
  const Layout& built_in(vm::TypeKind kind) const { return layouts_[static_cast<size_t>(kind)]; }
  std::vector<NamedLayout> named(const model::Variables& fields);
  const Layout& lay_out(const model::Type& type);
  const Layout& structure(const std::string& name, const std::vector<NamedLayout>& fields);
  const Layout& optional(const std::string& name, const Layout& element);
  const Layout& container(const std::string& name, const Layout* key, const Layout& element, uint32_t capacity);
  uint32_t append(Layout& whole, const Layout& part, uint32_t count, const std::string& name) const;
  const Layout& add(Layout layout, const std::string& name, vm::Range fields = {});

  Catalogue& catalogue_;
  std::deque<Layout> layouts_;  // the built-in kinds first, in their order
  std::unordered_map<const model::Type*, const Layout*> by_type_;
  std::unordered_map<std::string, const Layout*> records_;
  uint32_t depth_ = 0;
};

}  // namespace ruse::lower
