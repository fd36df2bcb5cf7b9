// What an agent decided and why, in words, for a terminal or a page to lay out.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/source.h"
#include "ruse.h"
#include "vm/format/tables.h"

namespace ruse::tools {

// Whoever shows a place numbers the files. Line 0 is nowhere.
struct Place {
  uint32_t file = 0, line = 0;

  friend bool operator==(const Place&, const Place&) = default;
};
using Locator = std::function<Place(std::string_view path, syntax::Position position)>;

// Numbers files by their paths.
class FileNames {
 public:
  Place place(std::string_view path, uint32_t line);
  Locator locator();
  // "boss.ruse:12", with only as many folders as tell it from the other files; empty for nowhere.
  std::string brief(Place place) const;
  const std::string& path(Place place) const { return paths_[place.file]; }

 private:
  std::vector<std::string> paths_;
};

struct Reason {
  enum class Mark : uint8_t { plain, yes, no };
  Mark mark{};
  std::string text;
  std::string detail;  // such as the values that were read
  Place place;
  uint32_t depth = 0;
  // What lies behind a condition: the insides of its calls, who wrote its keys, and how its `try` steps ended.
  std::vector<Reason> causes;
  bool is_told_once = false;  // a call or a key, which several conditions may read

  friend bool operator==(const Reason&, const Reason&) = default;
};

// Puts each reason's causes after it, one level deeper. A cause that the list has given already is left out.
std::vector<Reason> with_causes(const std::vector<Reason>& reasons);

struct Decision {
  // `step` is how a body came to a step; `held` is a clause that waits, or that has stopped waiting.
  enum class Kind : uint8_t { choice, event, interrupt, transition, plan, held, step, ending, print, fault, news };

  struct Option {
    std::string text;
    float weight = 0;
    double chance = 0;
    bool is_taken = false;
    bool is_otherwise = false;
    bool is_unoffered_loop = false;  // it stands for the turns of a loop that did not offer its line
    std::vector<Reason> reasons;
    std::string remark;  // what took weight from it, if anything did
  };

  Kind kind{};
  ruse_entity agent = RUSE_NO_ENTITY;
  ruse_time time = 0;
  uint64_t frame = 0;  // the id of the frame that made it, or 0
  std::string title;
  Place place;
  std::vector<Reason> notes;

  bool is_taken = false;  // of an event: a clause ran for it at once
  std::string since;      // of a `fail`: ", since `hit` was false"

  // Of a choice.
  std::vector<Option> options;
  std::optional<float> roll;
  float total = 0;
};
using SharedDecision = std::shared_ptr<const Decision>;

// One run of a behaviour, a block, an activation, an interrupt's body or a state.
struct Frame {
  uint64_t id = 0;
  ruse_entity agent = RUSE_NO_ENTITY;
  std::shared_ptr<const Frame> parent;
  vm::NodeKind kind{};
  std::string label;  // "Attack(slash)": as its step was written
  std::string call;   // "Attack(3000, .single)"
  Place declared, step;
  bool has_chosen = false;
  bool has_library_step = false;  // the standard library started it

  ruse_time start = 0;
  SharedDecision cause;

  std::optional<ruse_outcome> outcome;
  ruse_time end = 0;
  std::string ending;  // "its step Attack(slash) failed"
  SharedDecision end_cause;

  // A condition that can lead to a `fail`, as it was last tested; or how a `try` step that it reads last ended.
  struct Memory {
    std::string test;  // empty for a step
    Place place;
    Reason reason;
    ruse_time time = 0;
    uint64_t number = 0;          // later ones have higher numbers
    bool may_have_moved = false;  // to another line, by a patch
  };
  std::vector<Memory> memories;
  bool is_deciding = false;  // it is such a step
};
using SharedFrame = std::shared_ptr<const Frame>;

}  // namespace ruse::tools
