// Values and agents as text.
#pragma once

#include "vm/runtime/base/text.h"
#include "vm/runtime/program/nodes.h"
#include "vm/runtime/state/state.h"

namespace ruse::vm {

// As `print` shows a value, or as a script spells it: with a dot before an enum's member, and quotes around a string.
enum class Spelling : uint8_t { printed, source };

void write_value(Text& text, const State& state, uint32_t type, const uint8_t* value, Spelling spelling);
void write_print(Text& text, const State& state, const FormatInfo& format, const uint8_t* values);

// "Attack(.light)"
void write_node(Text& text, const State& state, const Node& node);
// Frames and states as an indented tree, each on a line.
void write_agent(Text& text, const State& state, const Agent& agent);

}  // namespace ruse::vm
