#include "compiler/header/header.h"

#include <fmt/format.h>

#include "compiler/header/names.h"
#include "compiler/header/writer/c_types.h"
#include "compiler/header/writer/literals.h"

namespace ruse::header {
namespace {

constexpr std::string_view generated_notice = "/* Written by `ruse build`. Edit the script, not this file. */\n";

std::string loader_declaration(std::string_view name) {
  return fmt::format(
      "RUSE_API ruse_status {}(const ruse_allocator* allocator, ruse_program** program, ruse_error* error)",
      loader_symbol(name));
}

class HeaderWriter {
 public:
  HeaderWriter(const ruse_program* program, std::string_view name)
      : program_(program), name_(name), layouts_(program, name, globals_), types_(program, name, globals_, layouts_) {
    claim_linked_names();
    handles_ = global("handles");
  }

  std::string write() {
    declare_named_types();
    const std::string externs = write_externs();
    const std::string handles = write_handles();
    return fmt::format(R"({notice}#ifndef RUSE_PROGRAM_{name}_H
#define RUSE_PROGRAM_{name}_H

#include <ruse.h>

/* Loads the program that is linked into the game, whether as native code or as bytecode. */
{loader};
/* Only in native code. */
RUSE_API const ruse_native_program {symbol};

/* ---- Types ---- */

{types}/* What the world compares with the script, so that an edited one is refused. */
{layouts}
/* ---- Externs ----
 *
 * The game defines the functions of those that it binds. A build with --direct calls all of them by name. */

{externs}
/* ---- Agent types, keys and events ---- */

{handles}{accessors}#endif
)",
                       fmt::arg("notice", generated_notice), fmt::arg("name", name_),
                       fmt::arg("loader", loader_declaration(name_)), fmt::arg("symbol", program_symbol(name_)),
                       fmt::arg("types", types_.declarations()), fmt::arg("layouts", layouts_.declarations()),
                       fmt::arg("externs", externs), fmt::arg("handles", handles), fmt::arg("accessors", accessors_));
  }

 private:
  std::string global(std::string_view verb, std::string_view name = {}) {
    return globals_.claim(fmt::format("{}_{}{}{}", name_, verb, name.empty() ? "" : "_", c_identifier(name)));
  }

  // The object file uses these too, so it is the other names that give way.
  void claim_linked_names() {
    globals_.claim(program_symbol(name_));
    globals_.claim(loader_symbol(name_));
    ruse_extern_info info;
    for (ruse_extern i = 0; ruse_extern_describe(program_, i, &info); ++i) {
      for (const ExternPart part : {ExternPart::function, ExternPart::start, ExternPart::end}) {
        globals_.claim(extern_symbol(name_, info.name, part));
      }
    }
  }

  void declare_named_types() {
    ruse_type_info info;
    for (ruse_type type = 0; ruse_type_describe(program_, type, &info); ++type) {
      if ((info.kind == RUSE_TYPE_ENUM || info.kind == RUSE_TYPE_STRUCT) && *info.name != '\0') types_.name_of(type);
    }
  }

  std::string write_externs() {
    std::string text;
    std::string bind_all;
    uint32_t used = 0;
    ruse_extern_info info;
    for (ruse_extern i = 0; ruse_extern_describe(program_, i, &info); ++i) {
      const std::string binder = global("bind", info.name);
      text += write_extern(i, info, binder);
      if (info.used) bind_all += fmt::format("  bindings[{}] = {}(user);\n", used++, binder);
    }
    if (used == 0) bind_all = "  (void)user;\n  (void)bindings;\n";
    const std::string count = global("binding_count");
    return text + fmt::format(
                      "/* Fills `bindings` with one for each extern that an agent can reach. */\n"
                      "enum {{ {} = {} }};\nstatic inline void {}(void* user, ruse_binding* bindings) {{\n{}}}\n",
                      count, used, global("bindings"), bind_all);
  }

  // A call through a pointer of another type is undefined, so each binding has an adapter.
  std::string write_extern(ruse_extern index, const ruse_extern_info& info, const std::string& binder) {
    const std::string arguments = types_.name_of(info.arguments, fmt::format("{}_arguments", info.name));
    const std::string adapter = global("adapt", info.name);
    const auto symbol = [&](ExternPart part) { return extern_symbol(name_, info.name, part); };
    std::string text;
    std::string functions;
    if (info.kind == RUSE_EXTERN_ACTION) {
      text = fmt::format(
          R"(RUSE_API ruse_action_reply {0}(void* user, ruse_entity agent, uint32_t ticket, const {2}* arguments);
RUSE_API void {1}(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome);
static inline ruse_action_reply {3}(void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {{
  return {0}(user, agent, ticket, (const {2}*)arguments);
}}
)",
          symbol(ExternPart::start), symbol(ExternPart::end), arguments, adapter);
      if (info.result != RUSE_NOT_FOUND) text += write_result_givers(info);
      functions = fmt::format("NULL, {}, {}", adapter, symbol(ExternPart::end));
    } else {
      text = fmt::format(R"(RUSE_API void {0}(void* user, ruse_entity agent, const {1}* arguments, {2}* result);
static inline void {3}(void* user, ruse_entity agent, const void* arguments, void* result) {{
  {0}(user, agent, (const {1}*)arguments, ({2}*)result);
}}
)",
                         symbol(ExternPart::function), arguments, types_.name_of(info.result), adapter);
      functions = adapter + ", NULL, NULL";
    }
    std::string signature(ruse_extern_format(program_, index, nullptr, 0), '\0');
    ruse_extern_format(program_, index, signature.data(), signature.size() + 1);
    return text + fmt::format(
                      "static inline ruse_binding {}(void* user) {{\n"
                      "  const ruse_binding binding = {{{}, {}, user, {}, {}, {}}};\n  return binding;\n}}\n\n",
                      binder, c_string(info.name), c_string(signature), functions, layouts_.address_of(info.arguments),
                      layouts_.address_of(info.result));
  }

  // The action's binding holds the script to the result's layout.
  std::string write_result_givers(const ruse_extern_info& info) {
    const std::string type = types_.name_of(info.result);
    const bool has_bytes = type != "void";
    std::string text;
    for (const auto& [verb, function] : {std::pair{"finish", "finish_with"}, std::pair{"set_result", "set_result"}}) {
      text += fmt::format(
          "static inline ruse_status {}(ruse_world* world, ruse_entity agent, uint32_t ticket{}) {{\n"
          "  return ruse_action_{}(world, agent, ticket, {});\n}}\n",
          global(verb, info.name), has_bytes ? fmt::format(", {} result", type) : "", function,
          has_bytes ? "&result, sizeof result" : "NULL, 0");
    }
    return text;
  }

  // Handles are looked up and not constants, so that a game goes on working when a reload renumbers them.
  std::string write_handles() {
    Scope scope;
    std::string members = fmt::format("  const ruse_program* {};\n", scope.claim("program"));
    std::string lookups;
    const auto add = [&](std::string_view type, const char* name, const char* found_as = nullptr) {
      std::string member = scope.claim(c_identifier(name));
      members += fmt::format("  {} {};\n", type, member);
      lookups += fmt::format("  handles.{} = {}_find(program, {});\n", member, type,
                             c_string(found_as != nullptr ? found_as : name));
      return member;
    };

    ruse_agent_type_info agent;
    for (ruse_agent_type i = 0; ruse_agent_type_describe(program_, i, &agent); ++i) add("ruse_agent_type", agent.name);
    ruse_key_info key;
    for (ruse_key i = 0; ruse_key_describe(program_, i, &key); ++i) {
      if (key.kind != RUSE_KEY_TIMER) add_key_accessors(key, add("ruse_key", key.name, lookup_name(key)));
    }
    ruse_event_info event;
    for (ruse_event i = 0; ruse_event_describe(program_, i, &event); ++i) {
      add_event_poster(event, add("ruse_event", event.name));
    }
    return fmt::format(
        "/* Find them once the program is loaded, and again after each reload. */\n"
        "typedef struct {0} {{\n{1}}} {0};\nstatic inline {0} {2}(const ruse_program* program) {{\n"
        "  {0} handles;\n  handles.program = program;\n{3}  return handles;\n}}\n\n",
        handles_, members, global("find_handles"), lookups);
  }

  void add_accessor(const std::string& name, std::string_view parameter, std::string_view function,
                    const std::string& handle, std::string_view value, bool takes_agent = true) {
    accessors_ += fmt::format(
        "static inline ruse_status {}(ruse_world* world, const {}* handles{}{}) {{\n"
        "  return {}(world, {}handles->{}, {});\n}}\n\n",
        name, handles_, takes_agent ? ", ruse_entity agent" : "", parameter, function, takes_agent ? "agent, " : "",
        handle, value);
  }

  void add_key_accessors(const ruse_key_info& key, const std::string& handle) {
    const std::string type = types_.name_of(key.type);
    if (type == "void") return;
    const bool takes_agent = key.kind != RUSE_KEY_WORLD_SENSE;
    const std::string noun = takes_agent ? "ruse_key" : "ruse_world_sense";
    add_accessor(global("set", key.name), fmt::format(", {} value", type), noun + "_write_as", handle,
                 layouts_.address_of(key.type) + ", &value", takes_agent);
    add_accessor(global("get", key.name), fmt::format(", {}* value", type), noun + "_read_as", handle,
                 layouts_.address_of(key.type) + ", value", takes_agent);
  }

  void add_event_poster(const ruse_event_info& event, const std::string& handle) {
    const std::string type = types_.name_of(event.fields, event.name);
    const bool has_fields = type != "void";
    add_accessor(global("post", event.name), has_fields ? fmt::format(", {} fields", type) : "", "ruse_event_post_as",
                 handle, layouts_.address_of(event.fields) + (has_fields ? ", &fields" : ", NULL"));
  }

  const ruse_program* program_;
  std::string_view name_;
  Scope globals_;
  Layouts layouts_;
  CTypes types_;
  std::string handles_, accessors_;
};

}  // namespace

std::string write_header(const ruse_program* program, std::string_view name) {
  return HeaderWriter(program, name).write();
}

std::string write_embedded_bytecode(std::span<const uint8_t> bytecode, std::string_view name) {
  constexpr size_t bytes_per_line = 32;
  std::string bytes;
  for (size_t i = 0; i < bytecode.size(); ++i) {
    if (i % bytes_per_line == 0) bytes += "\n    ";
    bytes += std::to_string(bytecode[i]) + ',';
  }
  return fmt::format(
      "{0}#include <ruse.h>\n\n{1};\n\nstatic const unsigned char {2}_bytecode[] = {{{3}\n}};\n\n"
      "{1} {{\n  return ruse_program_load({2}_bytecode, sizeof {2}_bytecode, allocator, program, error);\n}}\n",
      generated_notice, loader_declaration(name), name, bytes);
}

}  // namespace ruse::header
