#include "tools/odds/bare_game.h"

#include <algorithm>

namespace ruse::tools {
namespace {

void give_answer(void* user, ruse_entity /*agent*/, const void* /*arguments*/, void* result) {
  if (const auto* answer = static_cast<const std::vector<uint8_t>*>(user))
    std::copy(answer->begin(), answer->end(), static_cast<uint8_t*>(result));
}

ruse_action_reply take_a_second(void* /*user*/, ruse_entity /*agent*/, uint32_t /*ticket*/, const void* /*arguments*/) {
  return ruse_action_succeeds_after(RUSE_SECOND);
}

}  // namespace

BareGame::BareGame(const std::vector<ruse_extern>& answered) {
  for (const ruse_extern query : answered) answers_[query];
}

void BareGame::prepare(const ruse_program* program, ruse_world_def& def) {
  ruse_extern_info info;
  for (ruse_extern index = 0; ruse_extern_describe(program, index, &info); ++index) {
    if (info.kind == RUSE_EXTERN_QUERY) {
      if (const auto answer = answers_.find(index); answer != answers_.end())
        bindings_.push_back({.name = info.name, .user = &answer->second, .function = give_answer});
    } else if (!info.has_stand_in) {
      bindings_.push_back(info.kind == RUSE_EXTERN_ACTION ? ruse_binding{.name = info.name, .start = take_a_second}
                                                          : ruse_binding{.name = info.name, .function = give_answer});
    }
  }
  def.bindings = bindings_.data();
  def.binding_count = bindings_.size();
}

}  // namespace ruse::tools
