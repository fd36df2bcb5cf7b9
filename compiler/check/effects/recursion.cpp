// Behaviours and subtrees may not start themselves, so that every agent has a known size.
#include "compiler/check/state/checker.h"

namespace ruse::check {
namespace {

struct Visit {
  const Instance* instance;
  size_t next_start = 0;
};

// `cycle` leads from the behaviour that is started again to the one that starts it.
void report_cycle(Checker& checker, std::span<const Visit> cycle, Span span) {
  constexpr size_t most_named = 9;
  const Instance& again = *cycle.front().instance;
  std::vector<std::string_view> others;
  for (size_t i = 1; i < std::min(cycle.size(), most_named); ++i) others.push_back(cycle[i].instance->name());
  const std::string through =
      others.empty() ? "" : fmt::format(", through {}{}", listed(others), cycle.size() > most_named ? ", and on" : "");
  checker.report.focus(cycle.back().instance, cycle.back().instance->symbol->is_damaged());
  checker.report.error(span, "`{}` starts itself{}", again.name(), through)
      .with_help(again.subtree ? "a subtree runs once in each plan; to repeat something, use a loop"
                               : "to repeat something, use a `loop`, or a goal, which activates again by itself");
}

}  // namespace

void check_recursion(Checker& checker) {
  constexpr size_t finished = SIZE_MAX;
  std::unordered_map<const Instance*, size_t> depths;  // on the path
  std::vector<Visit> path;
  for (const Instance& root : checker.instances) {
    if (root.starts.empty() || !depths.emplace(&root, 0).second) continue;
    path.push_back({&root});
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next_start == visit.instance->starts.size()) {
        depths[visit.instance] = finished;
        path.pop_back();
        continue;
      }
      const Instance::Start& start = visit.instance->starts[visit.next_start++];
      const auto [depth, is_new] = depths.emplace(start.child, path.size());
      if (is_new) {
        path.push_back({start.child});
      } else if (depth->second != finished) {
        report_cycle(checker, std::span(path).subspan(depth->second), start.span);
      }
    }
  }
}

}  // namespace ruse::check
