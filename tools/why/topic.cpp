#include "tools/why/topic.h"

#include <algorithm>
#include <cctype>

#include "tools/common/text.h"

namespace ruse::tools {
namespace {

bool has_word(std::string_view text, std::string_view word) {
  const auto are_alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  return word.empty() || std::search(text.begin(), text.end(), word.begin(), word.end(), are_alike) != text.end();
}

}  // namespace

Topic::Topic(std::string_view question) : is_negative_(question.starts_with("not ")) {
  word_ = is_negative_ ? trimmed(question.substr(3)) : question;
}

bool Topic::is_in(std::string_view text) const { return has_word(text, word_); }

// A turn that passed its line by has no arguments to show, so it may be any that is asked about.
bool Topic::is_in(const Decision::Option& option) const {
  return is_in(option.text) || (option.is_unoffered_loop && without_arguments(option.text) == without_arguments(word_));
}

bool Topic::fits(const Decision& decision) const {
  const bool is_option = std::ranges::any_of(decision.options, [&](const auto& option) { return is_in(option); });
  const auto has_note = [&](bool only_refusals) {
    return std::ranges::any_of(decision.notes, [&](const Reason& note) {
      return is_in(note.text) && (!only_refusals || note.mark == Reason::Mark::no);
    });
  };
  const bool is_in_title = is_in(decision.title);
  const bool has_steps = decision.kind == Decision::Kind::plan || decision.kind == Decision::Kind::held;
  if (!is_negative_) return is_in_title || is_option || (has_steps && has_note(false));

  if (decision.kind == Decision::Kind::held) return is_in_title || has_note(false);
  if (decision.kind == Decision::Kind::event) return (is_in_title || has_note(true)) && !decision.is_taken;
  return !is_in_title && (is_option || (has_steps && has_note(false)));
}

bool Topic::fits(const Frame& frame) const {
  return (vm::is_behaviour(frame.kind) || frame.kind == vm::NodeKind::state) && is_in(frame.label) &&
         (!is_negative_ || frame.outcome != RUSE_OUTCOME_SUCCESS);
}

}  // namespace ruse::tools
