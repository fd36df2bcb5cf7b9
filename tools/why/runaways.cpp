// Bounds what is kept of one agent's turn in one tick, which a loop that never waits fills with a million turns.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/why/chronicle.h"

namespace ruse::tools {
namespace {

constexpr size_t most_evidence = 1 << 16, most_bytes_of_evidence = 16 << 20;
// Until the news of all agents is so much, nothing is left out.
constexpr size_t most_news = 20'000;
constexpr size_t kept_at_each_end = 20;

template <class Item>
auto middle_of(std::vector<Item>& items, size_t first) {
  const size_t begin = std::min(first + kept_at_each_end, items.size());
  const size_t end = std::max(begin, items.size() - std::min(items.size(), kept_at_each_end));
  return std::ranges::subrange(items.begin() + static_cast<ptrdiff_t>(begin),
                               items.begin() + static_cast<ptrdiff_t>(end));
}

template <class Item>
void keep_last(std::vector<Item>& items, size_t count) {
  if (items.size() > 2 * count) items.erase(items.begin(), items.end() - static_cast<ptrdiff_t>(count));
}

}  // namespace

// It waits for a place where no decision needs what came before, unless none comes.
void Chronicle::bound_evidence(vm::TraceKind next) {
  const size_t fullness = std::max(evidence_.size() / most_evidence, evidence_.byte_count() / most_bytes_of_evidence);
  const bool is_fresh_start = visit_.choosing.empty() && !visit_.planning &&
                              (next == vm::TraceKind::choosing || next == vm::TraceKind::planning);
  if (fullness < (is_fresh_start ? 1 : 4)) return;
  std::vector<size_t*> kept;
  for (size_t& first : visit_.choosing) kept.push_back(&first);
  if (visit_.planning) kept.push_back(&*visit_.planning);
  if (visit_.stepping) kept.push_back(&*visit_.stepping);
  evidence_.forget_all_but(kept);
  visit_.quiet_since = evidence_.size();
}

void Chronicle::bound_news() {
  const auto count_all = [&] { return news_.started.size() + news_.ended.size() + news_.decisions.size(); };
  const size_t of_others = visit_.first_started + visit_.first_ended + visit_.first_decision;
  // Once it has begun to leave news out, it goes on, so that there is one gap.
  if ((count_all() < most_news && !visit_.gap) || count_all() - of_others < visit_.room) return;
  keep_last(visit_.plans, kept_at_each_end);
  keep_last(visit_.unexplained, kept_at_each_end);

  // A frame goes only if it has both started and ended in the middle.
  std::set<const Frame*> passing;
  for (const SharedFrame& frame : middle_of(news_.started, visit_.first_started)) passing.insert(frame.get());
  const auto ended = middle_of(news_.ended, visit_.first_ended);
  std::set<const Frame*> gone;
  for (const SharedFrame& frame : ended) {
    if (passing.contains(frame.get())) gone.insert(frame.get());
  }
  const auto forget = [&](std::vector<SharedFrame>& frames, size_t first) {
    const auto is_gone = [&](const SharedFrame& frame) { return gone.contains(frame.get()); };
    frames.erase(std::remove_if(frames.begin() + static_cast<ptrdiff_t>(first), frames.end(), is_gone), frames.end());
  };
  forget(news_.started, visit_.first_started);
  forget(news_.ended, visit_.first_ended);

  const auto decisions = middle_of(news_.decisions, visit_.first_decision);
  visit_.left_out += gone.size() + decisions.size() - std::ranges::count(decisions, visit_.gap);
  if (!visit_.gap) visit_.gap = make({.kind = Decision::Kind::news});
  visit_.gap->title = fmt::format("did so much in this tick that {} decisions and steps are left out", visit_.left_out);
  const auto place = news_.decisions.erase(decisions.begin(), decisions.end());
  if (std::find(news_.decisions.begin() + static_cast<ptrdiff_t>(visit_.first_decision), news_.decisions.end(),
                visit_.gap) == news_.decisions.end())
    news_.decisions.insert(place, visit_.gap);
  // What could not be left out is not looked through again and again.
  visit_.room = std::max(visit_.room, 2 * (count_all() - of_others));
}

}  // namespace ruse::tools
