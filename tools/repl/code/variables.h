// The variables of a prompt, which outlast the programs that its lines are compiled to.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/model/model.h"
#include "ruse.h"

namespace ruse::tools {

// A value that does not depend on how one program numbers its strings.
class StoredValue {
 public:
  StoredValue() = default;
  StoredValue(const ruse_world* world, ruse_type type, const uint8_t* value);
  explicit StoredValue(ruse_entity entity);

  void copy_to(ruse_world* world, uint8_t* value) const;
  // As it was printed when it was stored.
  const std::string& text() const { return text_; }
  ruse_entity entity() const { return entity_; }
  // All that it holds, however deep.
  const std::vector<ruse_entity>& entities() const { return entities_; }

 private:
  void find_handles(const ruse_world* world, ruse_type type, uint32_t offset);

  std::vector<uint8_t> bytes_;
  std::map<uint32_t, std::string> strings_;  // by offset
  std::vector<ruse_entity> entities_;
  std::string text_;
  ruse_entity entity_ = RUSE_NO_ENTITY;  // if that is all it is
};

struct PromptVariable {
  std::string type_name;
  std::string layout;  // see layout_of
  bool is_mutable = false;
  StoredValue value;
};
using PromptVariables = std::map<std::string, PromptVariable>;

// Equal for two types when the same bytes mean the same in both.
std::string layout_of(const model::Type& type);

}  // namespace ruse::tools
