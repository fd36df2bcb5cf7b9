// Sizes, strings and positions; keys, lanes, events and externs.
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

bool verify_string(Verification& v, const StringInfo& string) {
  const uint64_t end = uint64_t{string.offset} + string.size;
  RUSE_REQUIRE(v, end < v.tables.text.size(), "it lies outside the text");
  RUSE_REQUIRE(v, v.tables.text[static_cast<uint32_t>(end)] == 0, "no zero follows it");
  return true;
}

bool verify_position(Verification& v, const Position& position) {
  RUSE_REQUIRE(v, v.is_string(position.file), "no such string");
  return true;
}

bool verify_key(Verification& v, const KeyInfo& key) {
  RUSE_REQUIRE(v, v.is_string(key.name), "no such string");
  RUSE_REQUIRE(v, key.kind <= KeyKind::world, "no such kind");
  RUSE_REQUIRE(v, v.is_type(key.type), "no such type");
  const TypeInfo& type = v.tables.types[key.type];
  RUSE_REQUIRE(v, key.kind != KeyKind::timer || type.kind == TypeKind::time, "a timer is not a time");
  if (key.kind != KeyKind::shared) return true;
  RUSE_REQUIRE(v, uint64_t{key.team_offset} + type.size <= v.tables.program.team_size, "it lies outside the team");
  RUSE_REQUIRE(v, key.team_offset % type.alignment == 0, "it is not aligned");
  return true;
}

bool verify_lane(Verification& v, const LaneInfo& lane) {
  RUSE_REQUIRE(v, lane.key < v.tables.keys.size() && v.tables.keys[lane.key].kind == KeyKind::sense, "no such sense");
  const TypeKind kind = v.tables.types[v.tables.keys[lane.key].type].kind;
  RUSE_REQUIRE(v, kind <= TypeKind::real || kind == TypeKind::enumeration, "its sense cannot have a bound");
  RUSE_REQUIRE(v, lane.above <= 1, "it is neither above nor below");
  return true;
}

bool verify_event(Verification& v, const EventInfo& event) {
  RUSE_REQUIRE(v, v.is_string(event.name), "no such string");
  RUSE_REQUIRE(v, v.is_structure(event.fields_type), "no such structure");
  RUSE_REQUIRE(v, v.tables.types[event.fields_type].size <= v.tables.program.event_size,
               "it is larger than the largest event");
  return true;
}

bool verify_extern(Verification& v, const ExternInfo& external) {
  RUSE_REQUIRE(v, v.is_string(external.name), "no such string");
  RUSE_REQUIRE(v, v.is_position(external.position), "no such position");
  RUSE_REQUIRE(v, external.kind <= ExternKind::action, "no such kind");
  RUSE_REQUIRE(v, v.is_structure(external.arguments_type), "no such structure");
  const bool has_result = external.result_type != no_index;
  RUSE_REQUIRE(v, external.kind == ExternKind::action || has_result == (external.kind == ExternKind::query),
               "a query has a result, and a command has none");
  RUSE_REQUIRE(v, !has_result || v.is_type(external.result_type), "no such type");
  return true;
}

}  // namespace

bool verify_basics(Verification& v) {
  const ProgramInfo& program = v.tables.program;
  RUSE_REQUIRE(v, program.team_size <= max_agent_size, "a team is too large");
  RUSE_REQUIRE(v, program.event_size <= max_agent_size, "an event is too large");
  RUSE_REQUIRE(v, program.scratch_size <= max_scratch_size, "it needs too much scratch");
  RUSE_REQUIRE(v, v.image.working_size <= max_working_size, "it needs too much working memory");
  RUSE_REQUIRE(v, v.image.working_size % register_size == 0, "its working memory is not whole registers");
  RUSE_REQUIRE(v, !v.tables.strings.empty() && v.tables.strings[0].size == 0, "its first string is not the empty one");
  RUSE_REQUIRE(v, v.tables.literal_numbers.size() <= v.tables.strings.size(),
               "it numbers strings that it does not have");
  return v.each("string", v.tables.strings, verify_string) && v.each("position", v.tables.positions, verify_position);
}

bool verify_declarations(Verification& v) {
  return v.each("key", v.tables.keys, verify_key) && v.each("lane", v.tables.lanes, verify_lane) &&
         v.each("event", v.tables.events, verify_event) && v.each("extern", v.tables.externs, verify_extern);
}

}  // namespace ruse::vm
