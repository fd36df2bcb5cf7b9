#include "compiler/native/generate/program.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "compiler/header/names.h"
#include "compiler/native/generate/conventions.h"
#include "compiler/native/generate/functions.h"
#include "compiler/native/generate/primitives.h"
#include "compiler/native/generate/text.h"

namespace ruse::native {
namespace {

// Pointers, such as "null" and "@name", as a constant array.
std::string pointer_table(std::string_view name, const std::vector<std::string>& pointers) {
  std::string items;
  for (const std::string& pointer : pointers) items += (items.empty() ? "ptr " : ", ptr ") + pointer;
  return fmt::format("\n@{} = private constant [{} x ptr] [{}]\n", name, pointers.size(), items);
}

std::string write_entries(Unit& unit) {
  std::string text;
  std::vector<std::string> symbols;
  std::vector<bool> is_wanted;
  for (const ir::Entry& entry : unit.module.entries) is_wanted.push_back(!entry.only_for_reloads);
  for (const vm::AgentInfo& agent : unit.module.tables.agents) is_wanted[agent.walk_entry] = false;
  std::set<uint32_t> defined;
  for (size_t number = 0; number < is_wanted.size(); ++number) {
    const uint32_t function = unit.module.entries[number].function;
    const std::string& name = unit.module.functions[function].name;
    symbols.push_back(is_wanted[number] ? Unit::local_symbol(name, 'e', function) : "null");
    if (is_wanted[number] && defined.insert(function).second) text += define_entry(unit, function, symbols.back());
  }
  return text + pointer_table("ruse.entries", symbols);
}

std::string write_visits(Unit& unit) {
  std::string text;
  std::vector<std::string> symbols;
  std::map<std::pair<uint32_t, uint32_t>, std::string> defined;  // by tick path and size
  for (uint32_t type = 0; type < unit.module.tables.agents.size(); ++type) {
    const vm::AgentInfo& agent = unit.module.tables.agents[type];
    std::string& symbol = defined[{agent.walk_entry, agent.size}];
    if (symbol.empty()) {
      symbol = Unit::local_symbol(fmt::format("{} visits", string_of(unit.module, agent.name)), 'v', type);
      text += define_visits(unit, type, symbol);
    }
    symbols.push_back(symbol);
  }
  return text + pointer_table("ruse.visits", symbols);
}

// Declares the game's functions, and lists them as vm::Bindings.
std::string write_linked_externs(const Unit& unit) {
  std::string text;
  std::vector<std::string> members;
  for (uint32_t index = 0; index < unit.module.tables.externs.size(); ++index) {
    const auto declare = [&](bool is_wanted, std::string_view result, header::ExternPart part,
                             std::string_view parameters) {
      const bool is_linked = is_wanted && unit.is_linked(index);
      members.push_back(is_linked ? unit.linked_symbol(index, part) : "null");
      if (is_linked) text += fmt::format("declare {} {}(ptr, i64, {}) nounwind\n", result, members.back(), parameters);
    };
    const bool is_action = unit.module.tables.externs[index].kind == vm::ExternKind::action;
    members.emplace_back("null");
    declare(!is_action, "void", header::ExternPart::function, "ptr, ptr");
    declare(is_action, "i64", header::ExternPart::start, "i32, ptr");
    declare(is_action, "void", header::ExternPart::end, "i32, i32");
  }
  return text + pointer_table("ruse.linked", members);
}

std::string write_export(const Options& options, std::span<const uint8_t> bytecode) {
  const std::string_view bytes(reinterpret_cast<const char*>(bytecode.data()), bytecode.size());
  return fmt::format(
      "\n@ruse.bytecode = private constant [{0} x i8] c\"{1}\", align 8\n"
      "@{2} = constant {{i32, i32, ptr, ptr, ptr, ptr}} "
      "{{i32 {3}, i32 {0}, ptr @ruse.bytecode, ptr @ruse.entries, ptr @ruse.visits, ptr {4}}}, align 8\n",
      bytes.size(), llvm_escaped(bytes), header::program_symbol(options.name), vm::native_abi_version,
      options.direct_externs ? "@ruse.linked" : "null");
}

std::string write_loader(const Target& target, const Options& options) {
  return fmt::format(R"(
declare i32 @ruse_program_load_native(ptr, ptr, ptr, ptr) nounwind

define i32 @{}(ptr %allocator, ptr %program, ptr %error) {} {{
  %status = tail call i32 @ruse_program_load_native(ptr @{}, ptr %allocator, ptr %program, ptr %error)
  ret i32 %status
}}
)",
                     header::loader_symbol(options.name), function_attributes(target),
                     header::program_symbol(options.name));
}

}  // namespace

std::string write_program(const ir::Module& module, std::span<const uint8_t> bytecode, const Target& target,
                          const Options& options) {
  Unit unit(module, target, options);
  std::string text = fmt::format("source_filename = \"{}\"\ntarget triple = \"{}\"\n", options.name, target.triple);
  text += write_primitives();
  text += write_visits(unit);
  text += write_entries(unit);
  while (const auto function = unit.take_wanted_function()) text += define_shared_copy(unit, *function);
  if (options.direct_externs) text += write_linked_externs(unit);
  text += write_export(options, bytecode);
  if (options.exports_loader) text += write_loader(target, options);
  return text + unit.metadata.text();
}

}  // namespace ruse::native
