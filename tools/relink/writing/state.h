// The inside of one state: its actions, and conditions as they read there.
#pragma once

#include <string>
#include <vector>

#include "tools/relink/writing/components.h"

namespace ruse::relink {

// A line of `// warning:` for each.
std::string as_comments(const Remarks& remarks);

class StateWriter {
 public:
  // Without a node, it writes the triggers of overrides, none of which may be about a state.
  StateWriter(const Fsm& fsm, const Node* node, Declarations& declarations);

  // `when ...` or `after ...`
  std::string trigger(const Edge& edge, Remarks& remarks);
  // Its variables, `enter` and `do` lines. They depend on the triggers, so ask for them last.
  std::string components() const;

  bool has_layer() const;

 private:
  struct Part {
    Action action;
    Remarks remarks;
    bool is_call = false;
  };

  Expression condition(Guid guid, Remarks& remarks);
  Expression time_passed(const Fields& fields, Remarks& remarks);
  Expression layer_ended(const Component& component, Remarks& remarks);
  Expression actions_ended(const Component& component, Remarks& remarks);
  std::string do_line(const Part& part) const;

  const Fsm& fsm_;
  const Node* node_;
  Declarations& declarations_;
  std::vector<Part> assignments_;
  std::vector<Part> steps_;
  bool needs_entry_time_ = false;
  bool needs_ended_count_ = false;
  bool needs_call_ended_ = false;
};

}  // namespace ruse::relink
