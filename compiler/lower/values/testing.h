// What a test asks of its runner, and text with values in it.
#pragma once

#include "compiler/lower/code/code.h"

namespace ruse::lower {

Value ask_test(Code& code, const model::Spawn& spawn, Span span);
Value ask_test(Code& code, const model::IsRunning& question, Span span);
Value ask_test(Code& code, const model::Odds& question, Span span);
Value ask_test(Code& code, const model::SceneAgent& agent, Span span);
Value ask_faulted(Code& code, const Value& agent, Span span);
// For a world sense, `agent` is empty.
Value read_key_of(Code& code, const Value& agent, const model::Key* key, Span span);
void write_key_of(Code& code, const Value& agent, const model::Key* key, const Value& value, Span span);

void tell_test(Code& code, const model::Advance& advance, Span span);
void tell_test(Code& code, const model::Destroy& destroy, Span span);
void tell_test(Code& code, const model::AssignBehaviour& assignment, Span span);
void tell_test(Code& code, const model::Expect& expectation, Span span);
void send_as_the_game(Code& code, const Value& target, const model::Event* event, const Value& fields, Span span);

// A test's variables lose an entity as soon as it is destroyed, as an agent's do.
void forget_gone_entities(Code& code);

void print(Code& code, const model::Format& format);

}  // namespace ruse::lower
