// The trace points of one agent's visit, kept raw: most of them never come to explain anything.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/simulation/simulation.h"
#include "tools/simulation/values.h"
#include "tools/why/decision.h"
#include "tools/why/key_log.h"

namespace ruse::tools {

class Evidence {
 public:
  struct Heard {
    const vm::TraceInfo* info;
    int64_t argument;
    uint64_t frame;  // the id of the frame that it stands in, where that is known
    size_t values;   // in `bytes_`
    float fraction;  // of a draw: what `random()` makes of it
    // Of a `returned`: its part of `in_calls_`; the argument is 1 if that was trimmed.
    // Of a `key_read`: its place in `writes_`.
    uint32_t first, count;
  };

  explicit Evidence(Locator locator) : locator_(std::move(locator)) {}

  // The simulation, or its program, is another.
  void attach(Simulation& simulation);
  void begin_visit(ruse_entity agent);
  void add(const Observer::Trace& trace, uint64_t frame);
  // These take the place of `add` for the trace points of calls and keys.
  void enter_call();
  void leave_call(const Observer::Trace& trace);
  void add_key_read(const Observer::Trace& trace);
  // Forgets what the innermost call has done so far, if that is a great deal and none of it lies before `first`. Call
  // it between two lines.
  void trim_call(size_t first);
  // Forgets all but these entries, and gives each index its new value.
  void forget_all_but(std::vector<size_t*> kept);
  // After a fault, the calls that were open never return.
  void abandon_calls() { open_calls_.clear(); }
  KeyLog& keys() { return keys_; }

  size_t size() const { return heard_.size(); }
  size_t byte_count() const { return bytes_.size() + in_calls_.size() * sizeof(Heard); }
  const Heard& operator[](size_t index) const { return heard_[index]; }
  vm::TraceKind kind(size_t index) const { return heard_[index].info->kind; }
  const char* text(size_t index) const { return text_of(tables(), heard_[index].info->text); }
  const uint8_t* values(size_t index) const { return bytes_.data() + heard_[index].values; }
  Place place(size_t index) const { return locate(heard_[index].info->position); }

  const Tables& tables() const { return simulation_->tables(); }
  Place locate(uint32_t position) const;
  Place locate(const ruse_position& position) const;

  // As a script would spell it, but an entity has its name.
  std::string show(ruse_type type, const uint8_t* value) const;
  // "(1, .light)", or nothing if the structure is empty.
  std::string show_fields(ruse_type structure, const uint8_t* values) const;
  // "distance = 9.0, rage = 5": what was read for the condition or weight at `index`.
  std::string values_read(size_t index) const { return values_read(heard_, index); }
  // See Reason::causes.
  std::vector<Reason> causes(size_t index) const;
  // A condition, with its result and what it read.
  Reason test(size_t index) const;
  // The conditions that a frame has tested from `first` on.
  std::vector<Reason> tests(size_t first, uint64_t frame) const;
  // The option of an `offered` trace point.
  std::string offer(size_t index) const;
  // "started 1.5s ago", of the behaviour that a step names.
  std::string last_start(std::string_view step) const;

 private:
  // The sizes of the lists as a call began.
  struct OpenCall {
    size_t heard, bytes, in_calls, writes;
    bool is_trimmed = false;
  };

  void locate_namesakes() const;
  void forget_inside(const OpenCall& call);
  // readings.cpp. `list` is `heard_` or the inside of a call, and `left` counts down the causes that may be added.
  std::string values_read(std::span<const Heard> list, size_t index) const;
  std::vector<Reason> causes(std::span<const Heard> list, size_t index, size_t& left) const;
  Reason test(std::span<const Heard> list, size_t index, size_t& left) const;
  std::optional<Reason> inside_of(const Heard& call, size_t& left) const;

  Locator locator_;
  Simulation* simulation_ = nullptr;
  ruse_entity agent_ = RUSE_NO_ENTITY;
  std::vector<Heard> heard_;
  std::vector<uint8_t> bytes_;
  std::vector<OpenCall> open_calls_;
  std::vector<Heard> in_calls_;
  std::vector<KeyWrite> writes_;
  KeyLog keys_;
  mutable std::vector<Place> places_;
};

// These read from the trace point that began it, at `first`, to the latest.
Decision explain_choice(const Evidence& evidence, size_t first);
Decision explain_plan(const Evidence& evidence, size_t first);

}  // namespace ruse::tools
