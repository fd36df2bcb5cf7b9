#include "compiler/lower/bodies/merged_options.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/code/fuel_region.h"

namespace ruse::lower {
namespace {

// Without branches, a draw takes time for every option.
constexpr size_t most_options_to_merge = 12;

bool is_constant(const model::Expression* value) { return std::holds_alternative<model::Constant>(value->node); }

// The behaviour that the option starts, or null if the option cannot be merged. Its start must not be able to fault,
// since a fault names a line. No pause may follow it, since each line has its own state for that.
const model::Behaviour* plainly_started(const Unit& unit, const model::Option& option) {
  const model::Step* step = option.step;
  if (step == nullptr || step->behaviour == nullptr) return nullptr;
  const model::Limits& limits = step->limits;
  const model::Behaviour* behaviour = step->behaviour;
  const bool is_plain = limits.within == nullptr && limits.duration == nullptr && limits.keep_while == nullptr &&
                        limits.until == nullptr && (behaviour->within == nullptr || is_constant(behaviour->within)) &&
                        std::ranges::all_of(step->arguments, is_constant, &model::Argument::value) &&
                        unit.behaviour_nodes.at(behaviour)->uncharged_cost < cost_per_turn / 2 &&
                        !unit.behaviour_nodes.at(behaviour)->ends_in_commit;
  return is_plain ? behaviour : nullptr;
}

const Layout& layout_for(const Layouts& layouts, ir::Type type) {
  if (type == ir::Type::i64) return layouts.time();
  return type == ir::Type::f32 ? layouts.real() : layouts.integer();
}

}  // namespace

std::optional<MergedOptions> MergedOptions::among(Code& code, const model::Choose& choose) {
  // Trace points tell the options apart.
  if (code.traces(vm::TraceKind::chose) || choose.best || choose.options.size() > most_options_to_merge ||
      has_loops(choose))
    return std::nullopt;
  std::vector<const model::Behaviour*> started;
  started.reserve(choose.options.size());
  for (const model::Option* option : choose.options) started.push_back(plainly_started(code.unit, *option));
  std::vector<size_t> largest;
  for (const model::Behaviour* behaviour : started) {
    if (behaviour == nullptr || std::ranges::count(started, behaviour) <= std::ssize(largest)) continue;
    largest.clear();
    for (size_t option = 0; option < started.size(); ++option) {
      if (started[option] == behaviour) largest.push_back(option);
    }
  }
  if (largest.size() < 2) return std::nullopt;
  return MergedOptions(code, std::move(largest));
}

bool MergedOptions::has(size_t option) const { return std::ranges::binary_search(options_, option); }

//   drawn = the option's number, found without branches
//   for each option that is not merged: if drawn == its number: goto it
//   state = states[drawn]; each argument = its table[drawn]
//   goto the first merged option
void MergedOptions::take(Draw& draw, const std::vector<BlockId>& options, BlockId nothing) {
  drawn_ = draw.number_drawn(nothing);
  for (size_t option = 0; option < options.size(); ++option) {
    if (!has(option))
      code_.if_unlikely(code_.is(drawn_, static_cast<int64_t>(option)), [&] { code_.jump(options[option]); });
  }
  looking_up_ = code_.placeholder();
  code_.jump(options[options_.front()]);
}

// Sets `part(shared_)` to that of the option that was drawn.
template <class Part>
void MergedOptions::look_up(Part part) {
  const Operand first = part(starts_.front());
  if (std::ranges::all_of(starts_, [&](const Start& start) { return part(start) == first; }))
    return code_.assign(part(shared_), first);
  const Layout& layout = layout_for(code_.unit.layouts, first.type);
  const auto rows = static_cast<uint32_t>(options_.back() + 1);
  std::string bytes(size_t{rows} * layout.size, '\0');
  for (size_t member = 0; member < starts_.size(); ++member) {
    for (uint32_t byte = 0; byte < layout.size; ++byte)
      bytes[options_[member] * layout.size + byte] = static_cast<char>(part(starts_[member]).bits >> (8 * byte));
  }
  const Value table{&layout, {}, {ir::Space::constant, 0, code_.unit.catalogue.constant(bytes)}};
  code_.assign(part(shared_), code_.scalar(code_.item(table, drawn_, rows)));
}

MergedOptions::Start MergedOptions::add(Start own) {
  assert(starts_.size() < options_.size());
  assert(std::ranges::all_of(own.arguments, &Value::is_constant));
  starts_.push_back(own);
  if (starts_.size() == 1) {
    own.state = code_.new_register(ir::Type::i32);
    for (Value& argument : own.arguments) argument.operand = code_.new_register(argument.operand.type);
    shared_ = own;
  } else if (starts_.size() == options_.size()) {
    code_.fill(looking_up_, [&] {
      look_up([](const Start& start) { return start.state; });
      for (size_t number = 0; number < own.arguments.size(); ++number)
        look_up([&](const Start& start) { return start.arguments[number].operand; });
    });
  }
  return own;
}

}  // namespace ruse::lower
