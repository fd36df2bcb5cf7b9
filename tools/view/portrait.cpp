#include "tools/view/portrait.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/simulation/compound_text.h"
#include "tools/simulation/keys.h"

namespace ruse::tools {
namespace {

std::string rounded(float value) {
  return fmt::format("{}", std::abs(value) < 1e4F ? std::round(value * 1000) / 1000 + 0.0F : value);
}

// Numbers are rounded, wherever in the value they are.
std::string brief_text(const Evidence& evidence, ruse_type type, const uint8_t* value) {
  const vm::TypeKind kind = evidence.tables().types[type].kind;
  if (kind == vm::TypeKind::real) return rounded(load_value<float>(value));
  if (kind == vm::TypeKind::vec3) {
    const auto [x, y, z] = load_value<ruse_vec3>(value);
    return fmt::format("({:.2f}, {:.2f}, {})", x, y, rounded(z));
  }
  const auto show_part = [&](ruse_type part, const uint8_t* bytes) { return brief_text(evidence, part, bytes); };
  const std::optional<std::string> whole = format_compound(evidence.tables(), type, value, show_part);
  return whole ? *whole : evidence.show(type, value);
}

// A timer is the millisecond in which its behaviour started, for the page to count from.
std::string key_text(const Evidence& evidence, const ruse_key_info& info, const uint8_t* value) {
  constexpr size_t longest = 400;
  if (info.kind == RUSE_KEY_TIMER) {
    const auto start = load_value<ruse_time>(value);
    return start == vm::never_started ? "" : std::to_string(start / RUSE_MILLISECOND);
  }
  const std::string text = brief_text(evidence, info.type, value);
  return text.size() > longest ? text.substr(0, text.rfind(' ', longest)).substr(0, longest) + " …" : text;
}

}  // namespace

Portrait::Portrait(const Simulation& simulation, ruse_entity agent)
    : agent_(agent), name_(simulation.name_of(agent)), type_(simulation.type_name_of(agent)) {}

void Portrait::start(const Frame& frame, uint32_t step, Pools& pools) {
  const auto parent = frame.parent ? span_numbers_.find(frame.parent->id) : span_numbers_.end();
  spans_.push_back({step, -1, parent != span_numbers_.end() ? parent->second : -1, pools.shape(frame), -1, 0,
                    pools.decision(frame.cause), -1, std::ssize(spans_), frame.kind, frame.declared});
  span_numbers_[frame.id] = std::ssize(spans_) - 1;
}

void Portrait::end(const Frame& frame, uint32_t step, Pools& pools) {
  const auto number = span_numbers_.extract(frame.id);
  if (number.empty()) return;
  Span& span = spans_[number.mapped()];
  span.end = step;
  span.outcome = frame.outcome.value_or(RUSE_OUTCOME_ABORTED);
  span.ending = pools.string(frame.ending);
  span.end_cause = pools.decision(frame.end_cause);
  ended_.push_back(number.mapped());
}

void Portrait::undo(const Frame& frame, uint32_t step, Pools& pools) {
  constexpr int64_t undone = 5;  // among `outcomes`, in page/src/agents.ts
  if (!span_numbers_.contains(frame.id)) return;
  end(frame, step, pools);
  spans_[ended_.back()].outcome = undone;
}

// The chronicle has only just found the frame in the loaded world, so its first span has the better name, and the
// cause.
void Portrait::resume(const Frame& frame, uint32_t step, int64_t from, Pools& pools) {
  const auto is_running = [&](int64_t origin) {
    return std::any_of(span_numbers_.begin(), span_numbers_.end(),
                       [&](const auto& entry) { return spans_[entry.second].origin == origin; });
  };
  std::optional<int64_t> origin;
  for (auto number = ended_.rbegin(); number != ended_.rend() && spans_[*number].end > from; ++number) {
    const Span& span = spans_[*number];
    if (span.start <= from && span.kind == frame.kind && span.declared == frame.declared && !is_running(span.origin))
      origin = std::min(origin.value_or(span.origin), span.origin);
  }
  start(frame, step, pools);
  if (!origin) return;
  Span& span = spans_.back();
  span.origin = *origin;
  span.shape = spans_[*origin].shape;
  span.cause = spans_[*origin].cause;
}

void Portrait::decide(const SharedDecision& decision, uint32_t step, Pools& pools) {
  decisions_.insert(decisions_.end(), {step, pools.decision(decision)});
}

void Portrait::find_keys(Simulation& simulation) {
  ruse_agent_info about;
  if (!ruse_agent_describe(simulation.world(), agent_, &about)) return;
  ruse_key_info info;
  for (ruse_key index = 0; ruse_key_describe(simulation.program(), index, &info); ++index) {
    if (!ruse_agent_type_carries(simulation.program(), about.type, index)) continue;
    const std::string full_name = text_of(simulation.tables(), simulation.tables().keys[index].name);
    const auto known = std::find_if(keys_.begin(), keys_.end(), [&](const Key& key) {
      return key.full_name == full_name && key.info.kind == info.kind;
    });
    carried_.push_back(known - keys_.begin());
    Key& key = known != keys_.end() ? *known : keys_.emplace_back(Key{full_name});
    key.name = info.name;
    key.info = info;
    key.index = index;
    key.is_internal = is_internal_key(simulation.tables(), index);
    key.bytes.clear();
  }
}

void Portrait::observe(const Moment& moment, Pools& pools) {
  if (lives_.empty() || lives_.back() != moment.step) lives_.insert(lives_.end(), {moment.step, moment.step});
  ++lives_.back();
  if (carried_.empty()) find_keys(moment.simulation);
  const Tables& tables = moment.simulation.tables();
  for (const size_t number : carried_) {
    Key& key = keys_[number];
    scratch_.resize(tables.types[key.info.type].size);
    ruse_key_read(moment.simulation.world(), agent_, key.index, scratch_.data(), scratch_.size());
    if (scratch_ != key.bytes) {
      key.bytes = scratch_;
      key.values.note_change(moment.step);
    }
    key.values.settle(moment.step, moment.is_last, moment.most_changes,
                      [&] { return key_text(moment.evidence, key.info, scratch_.data()); });
  }
  observe_waits(moment, pools);
}

void Portrait::observe_waits(const Moment& moment, Pools& pools) {
  std::vector<ruse_position> now;
  const auto note = [](void* user, const ruse_node* node) {
    if (*node->waiting != '\0') static_cast<std::vector<ruse_position>*>(user)->push_back(node->position);
  };
  ruse_agent_inspect(moment.simulation.world(), agent_, note, &now);
  const auto are_same = [](const ruse_position& a, const ruse_position& b) {
    return a.file == b.file && a.line == b.line;
  };
  if (std::equal(now.begin(), now.end(), waits_at_.begin(), waits_at_.end(), are_same)) return;
  std::vector<uint64_t> places;
  for (const ruse_position& position : now) places.push_back(Pools::place(moment.evidence.locate(position)));
  waits_.insert(waits_.end(), {moment.step, pools.waits.add(std::move(places))});
  waits_at_ = std::move(now);
}

Json Portrait::json(Pools& pools) const {
  std::vector<int64_t> frames;
  for (const Span& span : spans_) {
    frames.insert(frames.end(), {span.start, span.end, span.parent, span.shape, span.outcome, span.ending, span.cause,
                                 span.end_cause, span.origin});
  }
  Json keys = Json::array();
  for (const Key& key : keys_) {
    std::vector<uint32_t> changes;
    for (const auto& [step, value] : key.values.changes()) changes.insert(changes.end(), {step, pools.string(value)});
    keys.push_back({{"name", key.name},
                    {"kind", key.info.kind},
                    {"internal", key.is_internal},
                    {"stride", key.values.stride()},
                    {"changes", changes}});
  }
  return {{"name", name_},           {"type", type_},           {"lives", lives_}, {"frames", frames},
          {"decisions", decisions_}, {"keys", std::move(keys)}, {"waits", waits_}};
}

}  // namespace ruse::tools
