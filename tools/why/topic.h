// What a question is about: `Leap`, or `not Satisfy(.fun)`.
#pragma once

#include <string>
#include <string_view>

#include "tools/why/decision.h"

namespace ruse::tools {

class Topic {
 public:
  // An empty question is about everything.
  explicit Topic(std::string_view question);

  // Whether it is about something of that name, in any case: an option, an event, a state, a step. After `not`, only
  // where that was left out, had to wait or did not succeed.
  bool fits(const Decision& decision) const;
  bool fits(const Frame& frame) const;

 private:
  bool is_in(std::string_view text) const;
  bool is_in(const Decision::Option& option) const;

  std::string word_;
  bool is_negative_ = false;
};

}  // namespace ruse::tools
