// What each subtree of a controller tested and asked for.
#include "tools/common/text.h"
#include "tools/why/evidence.h"

namespace ruse::tools {

Decision explain_plan(const Evidence& evidence, size_t first) {
  constexpr size_t most_tests = 200;
  Decision plan{.kind = Decision::Kind::plan, .frame = evidence[first].frame, .place = evidence.place(first)};
  std::vector<std::string> subtrees;
  std::vector<std::string> steps;
  std::string stopper;
  for (size_t at = first + 1; at < evidence.size(); ++at) {
    const std::string text = evidence.text(at);
    const auto add = [&](Reason note) {
      note.place = evidence.place(at);
      note.depth = static_cast<uint32_t>(subtrees.size());
      plan.notes.push_back(std::move(note));
    };
    switch (evidence.kind(at)) {
      case vm::TraceKind::subtree:
        add({Reason::Mark::plain, "subtree " + text});
        subtrees.push_back(text);
        break;
      case vm::TraceKind::settled:
        if (!subtrees.empty()) subtrees.pop_back();
        break;
      case vm::TraceKind::tested:
        if (plan.notes.size() < most_tests) add(evidence.test(at));
        break;
      case vm::TraceKind::planned:
        add({Reason::Mark::yes, "plan " + text, evidence[at].argument != 0 ? "goes on" : "starts"});
        steps.push_back(text);
        break;
      case vm::TraceKind::cooling:
        if (evidence[at].info->subject == vm::no_index)
          add({Reason::Mark::no, text + " is cooling", evidence.last_start(text)});
        break;
      case vm::TraceKind::passed_over: add({Reason::Mark::no, text}); break;
      case vm::TraceKind::ending:
        if (evidence[at].argument == 1) add({Reason::Mark::no, text});
        break;
      case vm::TraceKind::stopped:
        add({Reason::Mark::plain, "stop", "no later subtree runs"});
        if (!subtrees.empty()) stopper = subtrees.back();
        break;
      default: break;
    }
  }
  plan.title = "planned " + (steps.empty() ? "nothing" : joined(steps, ", "));
  if (!stopper.empty()) plan.title += "; " + stopper + " stopped the rest";
  return plan;
}

}  // namespace ruse::tools
