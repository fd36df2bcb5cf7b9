// Formats, options, trace points and the steps of tests.
#include <initializer_list>

#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

bool verify_format(Verification& v, const FormatInfo& format) {
  RUSE_REQUIRE(v, v.is_structure(format.values_type), "no such structure");
  RUSE_REQUIRE(v, v.lists(format.pieces, v.tables.strings.size()), "no such pieces");
  RUSE_REQUIRE(v, format.pieces.count == v.tables.types[format.values_type].fields.count + 1,
               "it does not have one more piece than values");
  return true;
}

bool verify_option(Verification& v, const OptionInfo& option) {
  RUSE_REQUIRE(v, v.is_string(option.text), "no such string");
  RUSE_REQUIRE(v, v.is_position(option.position), "no such position");
  return true;
}

bool has_subject(const Verification& v, const TraceInfo& trace) {
  switch (trace.kind) {
    case TraceKind::skipped: return v.is_position(trace.subject);
    case TraceKind::started:
    case TraceKind::ended: return trace.subject < v.tables.nodes.size();
    case TraceKind::transition: return v.is_string(trace.subject);
    case TraceKind::weighed:
    case TraceKind::scaled:
    case TraceKind::offered:
    case TraceKind::limited: return trace.subject < v.tables.options.size();
    case TraceKind::cooling: return trace.subject < v.tables.options.size() || trace.subject == no_index;
    default: return true;
  }
}

uint64_t floats_of(const TraceInfo& trace) {
  if (trace.kind == TraceKind::chose || trace.kind == TraceKind::chose_best) return uint64_t{trace.list.count} + 1;
  return trace.kind == TraceKind::weighed || trace.kind == TraceKind::limited || trace.kind == TraceKind::scaled ? 1
                                                                                                                 : 0;
}

bool verify_trace(Verification& v, const TraceInfo& trace) {
  RUSE_REQUIRE(v, trace.kind <= TraceKind::function_ends, "no such kind");
  RUSE_REQUIRE(v, v.is_string(trace.text), "no such string");
  RUSE_REQUIRE(v, v.is_position(trace.position), "no such position");
  RUSE_REQUIRE(v, v.is_structure(trace.values_type), "no such structure");
  RUSE_REQUIRE(v, has_subject(v, trace), "no such subject");
  if (trace.kind == TraceKind::calling || trace.kind == TraceKind::offered) {
    RUSE_REQUIRE(v, v.lists(trace.list, v.tables.strings.size()), "no such arguments");
  } else {
    RUSE_REQUIRE(v, v.tables.options.holds(trace.list), "no such options");
  }
  RUSE_REQUIRE(v, v.tables.types[trace.values_type].size >= floats_of(trace) * sizeof(float), "it lacks a weight");
  return true;
}

bool has_subject(Verification& v, const TestStepInfo& step) {
  const Tables<View>& tables = v.tables;
  switch (step.kind) {
    case TestStepKind::spawn: return step.subject < tables.agents.size() || step.subject == no_index;
    case TestStepKind::read_key:
    case TestStepKind::write_key: return step.subject < tables.keys.size();
    case TestStepKind::send: return step.subject < tables.events.size();
    case TestStepKind::assign: return v.is_string(step.subject);
    case TestStepKind::is_running: return v.lists(step.list, tables.nodes.size());
    case TestStepKind::odds: return v.lists(step.list, tables.options.size());
    case TestStepKind::expect_failed: return step.subject < tables.formats.size();
    default: return true;
  }
}

bool has_values(const Verification& v, const TestStepInfo& step) {
  const Tables<View>& tables = v.tables;
  const View<FieldInfo> fields = tables.fields[tables.types[step.values_type].fields];
  const auto size_of_type = [&](uint32_t type) { return tables.types[type].size; };
  const auto sizes_are = [&](std::initializer_list<uint32_t> sizes) {
    const FieldInfo* field = fields.begin();
    for (const uint32_t size : sizes) {
      if (field == fields.end() || size_of_type(field++->type) != size) return false;
    }
    return field == fields.end();
  };
  const auto asks_with_arguments = [&](uint32_t answer_size) {
    return fields.size() == 3 && v.is_structure(fields[1].type) &&
           sizes_are({8, size_of_type(fields[1].type), answer_size});
  };
  switch (step.kind) {
    case TestStepKind::spawn: return sizes_are({1, 4, 8});
    case TestStepKind::advance: return true;
    case TestStepKind::advance_by:
    case TestStepKind::destroy:
    case TestStepKind::find_named:
    case TestStepKind::assign: return sizes_are({8});
    case TestStepKind::read_key:
    case TestStepKind::write_key: {
      const KeyInfo& key = tables.keys[step.subject];
      return key.kind == KeyKind::world ? sizes_are({size_of_type(key.type)}) : sizes_are({8, size_of_type(key.type)});
    }
    case TestStepKind::send: return sizes_are({8, size_of_type(tables.events[step.subject].fields_type)});
    case TestStepKind::is_running: return asks_with_arguments(1);
    case TestStepKind::odds: return sizes_are({8, 4}) || asks_with_arguments(4);
    case TestStepKind::faulted: return sizes_are({8, 1});
    case TestStepKind::expect_failed:
      return size_of_type(tables.formats[step.subject].values_type) <= size_of_type(step.values_type);
  }
  return false;
}

bool verify_test_step(Verification& v, const TestStepInfo& step) {
  RUSE_REQUIRE(v, step.kind <= TestStepKind::find_named, "no such kind");
  RUSE_REQUIRE(v, v.is_string(step.text), "no such string");
  RUSE_REQUIRE(v, v.is_position(step.position), "no such position");
  RUSE_REQUIRE(v, v.is_structure(step.values_type), "no such structure");
  RUSE_REQUIRE(v, has_subject(v, step), "no such subject");
  RUSE_REQUIRE(v, has_values(v, step), "its values are not its kind's");
  return true;
}

}  // namespace

bool verify_tooling(Verification& v) {
  const Tables<View>& tables = v.tables;
  return v.each("format", tables.formats, verify_format) && v.each("option", tables.options, verify_option) &&
         v.each("trace point", tables.traces, verify_trace) && v.each("test step", tables.test_steps, verify_test_step);
}

}  // namespace ruse::vm
