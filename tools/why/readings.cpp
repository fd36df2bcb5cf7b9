// What a condition or a weight has read: the values, the insides of its calls, and who wrote its keys.
#include <fmt/format.h>

#include <algorithm>

#include "tools/common/text.h"
#include "tools/why/evidence.h"

namespace ruse::tools {
namespace {

constexpr size_t deepest_call = 3;
constexpr size_t most_lines_of_a_call = 6;       // its last ones, since a loop may have tested a million
constexpr size_t most_kept_of_a_call = 1 << 14;  // trace points, while it runs
constexpr size_t most_causes = 40;               // of one condition, at every depth

bool is_reading(vm::TraceKind kind) {
  return kind == vm::TraceKind::read || kind == vm::TraceKind::drawing || kind == vm::TraceKind::key_read ||
         kind == vm::TraceKind::returned;
}

// The readings that come straight before `index`.
std::span<const Evidence::Heard> readings_before(std::span<const Evidence::Heard> list, size_t index) {
  size_t first = index;
  while (first > 0 && is_reading(list[first - 1].info->kind)) --first;
  return list.subspan(first, index - first);
}

// A limit that lets its step go on leaves what it read behind, which is no part of the next condition.
bool is_part_of(std::string_view whole, std::string_view part) {
  return whole.empty() || whole.ends_with("...") || whole.find(part) != std::string_view::npos;
}

}  // namespace

void Evidence::enter_call() { open_calls_.push_back({heard_.size(), bytes_.size(), in_calls_.size(), writes_.size()}); }

void Evidence::forget_inside(const OpenCall& call) {
  heard_.resize(call.heard);
  bytes_.resize(call.bytes);
  in_calls_.resize(call.in_calls);
  writes_.resize(call.writes);
}

void Evidence::trim_call(size_t first) {
  if (open_calls_.empty() || open_calls_.back().heard < first) return;
  if (heard_.size() - open_calls_.back().heard < most_kept_of_a_call) return;
  forget_inside(open_calls_.back());
  open_calls_.back().is_trimmed = true;
}

// What is kept begins a decision or a step, and so has no values.
void Evidence::forget_all_but(std::vector<size_t*> kept) {
  std::ranges::sort(kept, {}, [](const size_t* index) { return *index; });
  for (OpenCall& call : open_calls_) {
    const auto before = std::ranges::count_if(kept, [&](const size_t* index) { return *index < call.heard; });
    call = {.heard = static_cast<size_t>(before), .is_trimmed = true};
  }
  std::vector<Heard> heard;
  for (size_t* index : kept) heard.push_back(heard_[std::exchange(*index, heard.size())]);
  for (Heard& each : heard) each.values = 0;
  heard_ = std::move(heard);
  bytes_.clear();
  in_calls_.clear();
  writes_.clear();
}

// The trace points from inside the call leave `heard_`, so that no decision takes them for its own.
void Evidence::leave_call(const Observer::Trace& trace) {
  if (open_calls_.empty()) return;
  const OpenCall call = open_calls_.back();
  open_calls_.pop_back();
  if (trace.argument == 0 || open_calls_.size() >= deepest_call) {
    return forget_inside(call);
  }
  // One line more than is shown says that there were others.
  size_t first = heard_.size();
  for (size_t lines = 0; first > call.heard && lines <= most_lines_of_a_call; --first)
    lines += kind(first - 1) == vm::TraceKind::tested ? 1 : 0;
  const Heard returned{.info = &trace.info,
                       .argument = call.is_trimmed ? 1 : 0,
                       .first = static_cast<uint32_t>(in_calls_.size()),
                       .count = static_cast<uint32_t>(heard_.size() - first)};
  in_calls_.insert(in_calls_.end(), heard_.begin() + static_cast<ptrdiff_t>(first), heard_.end());
  heard_.resize(call.heard);
  heard_.push_back(returned);
}

void Evidence::add_key_read(const Observer::Trace& trace) {
  const KeyWrite* write = keys_.latest(agent_, trace.info);
  if (write == nullptr) return;
  // A loop reads the same few keys over and over.
  const auto recent = writes_.end() - std::min<ptrdiff_t>(std::ssize(writes_), 8);
  const auto place = static_cast<uint32_t>(std::find(recent, writes_.end(), *write) - writes_.begin());
  if (place == writes_.size()) writes_.push_back(*write);
  heard_.push_back({.info = &trace.info, .first = place});
}

std::string Evidence::values_read(std::span<const Heard> list, size_t index) const {
  const std::string_view whole = text_of(tables(), list[index].info->text);
  std::vector<std::string> readings;
  for (const Heard& heard : readings_before(list, index)) {
    if (heard.info->kind == vm::TraceKind::drawing && heard.argument == static_cast<int64_t>(vm::DrawKind::chance))
      readings.push_back(fmt::format("rolled {:.1f}%", heard.fraction * 100));
    if (heard.info->kind != vm::TraceKind::read) continue;
    const char* part = text_of(tables(), heard.info->text);
    const vm::FieldInfo& field = tables().fields[tables().types[heard.info->values_type].fields.first];
    const bool repeats_result = whole == part && tables().types[field.type].kind == vm::TypeKind::boolean;
    if (repeats_result || !is_part_of(whole, part)) continue;
    std::string reading = fmt::format("{} = {}", part, show(field.type, bytes_.data() + heard.values + field.offset));
    if (std::ranges::find(readings, reading) == readings.end()) readings.push_back(std::move(reading));
  }
  return joined(readings, ", ");
}

std::vector<Reason> Evidence::causes(size_t index) const {
  size_t left = most_causes;
  return causes(heard_, index, left);
}

std::vector<Reason> Evidence::causes(std::span<const Heard> list, size_t index, size_t& left) const {
  const std::string_view whole = text_of(tables(), list[index].info->text);
  std::vector<Reason> found;
  for (const Heard& heard : readings_before(list, index)) {
    const std::string_view part = text_of(tables(), heard.info->text);
    std::optional<Reason> cause;
    if (left == 0) break;
    if (heard.info->kind == vm::TraceKind::returned && is_part_of(whole, part)) {
      cause = inside_of(heard, left);
    } else if (heard.info->kind == vm::TraceKind::key_read) {
      // The trace point has the key's full name, which the condition need not use.
      if (is_part_of(whole, part.substr(part.rfind('.') + 1)))
        cause = keys_.describe(*heard.info, writes_[heard.first]);
    }
    if (!cause) continue;
    cause->is_told_once = true;
    if (std::ranges::find(found, *cause) != found.end()) continue;
    left -= std::min<size_t>(left, 1);
    found.push_back(std::move(*cause));
  }
  return found;
}

std::optional<Reason> Evidence::inside_of(const Heard& call, size_t& left) const {
  const std::span<const Heard> inside = std::span(in_calls_).subspan(call.first, call.count);
  std::vector<size_t> lines;
  for (size_t at = 0; at < inside.size(); ++at) {
    if (inside[at].info->kind == vm::TraceKind::tested) lines.push_back(at);
  }
  if (lines.empty()) return std::nullopt;
  Reason reason{.text = fmt::format("in {}", text_of(tables(), call.info->text))};
  const bool has_more = lines.size() > most_lines_of_a_call;
  if (has_more) lines.erase(lines.begin());
  if (has_more || call.argument != 0)
    reason.detail = lines.size() == 1 ? "its last line" : fmt::format("its last {} lines", lines.size());
  left -= std::min(left, lines.size());
  reason.causes.resize(lines.size());
  // The last lines matter most, so they have the first claim on what is left.
  for (size_t line = lines.size(); line-- > 0;) reason.causes[line] = test(inside, lines[line], left);
  return reason;
}

Reason Evidence::test(size_t index) const {
  size_t left = most_causes;
  return test(heard_, index, left);
}

Reason Evidence::test(std::span<const Heard> list, size_t index, size_t& left) const {
  const Heard& heard = list[index];
  const Reason::Mark mark = heard.argument == 0   ? Reason::Mark::no
                            : heard.argument == 1 ? Reason::Mark::yes
                                                  : Reason::Mark::plain;
  return {.mark = mark,
          .text = text_of(tables(), heard.info->text),
          .detail = values_read(list, index),
          .place = locate(heard.info->position),
          .causes = causes(list, index, left)};
}

}  // namespace ruse::tools
