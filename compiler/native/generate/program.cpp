#include "compiler/native/generate/program.h"

#include <fmt/format.h>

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

std::string write_definitions(Unit& unit, const Piece& piece) {
  std::string text;
  for (const auto& [kind, function, agent_type, symbol] : piece.definitions) {
    switch (kind) {
      case Definition::Kind::visits: text += define_visits(unit, agent_type, symbol); break;
      case Definition::Kind::entry: text += define_entry(unit, function, symbol); break;
      case Definition::Kind::shared_copy: text += define_shared_copy(unit, function); break;
    }
  }
  return text;
}

std::string rows_symbol(const Piece& piece) { return fmt::format("@{}.rows", piece.name); }

// Declares the game's functions, and lists them as vm::Bindings.
std::string declare_linked_externs(const Unit& unit, std::vector<std::string>& members) {
  std::string text;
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
  return text;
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

ProgramWriter::ProgramWriter(const ir::Module& module, const Target& target, const Options& options, bool splits,
                             bool is_hidden)
    : module_(module),
      target_(target),
      options_(options),
      partition_(module, options.name, splits),
      visibility_(is_hidden ? "hidden" : "default"),
      rows_(piece_count()) {}

std::string ProgramWriter::write_start(std::string_view name) const {
  return fmt::format("source_filename = \"{}\"\ntarget triple = \"{}\"\n", name, target_.triple) + write_primitives();
}

std::string ProgramWriter::write_piece(size_t number) {
  const Piece& piece = partition_.pieces[number];
  Unit unit(module_, partition_, target_, options_);
  unit.linkage = visibility_;
  unit.rows_symbol = rows_symbol(piece);
  std::string text = write_start(piece.name) + write_definitions(unit, piece);

  text +=
      fmt::format("\n{} = external {} constant [{} x i32], align 4\n", unit.rows_symbol, visibility_, unit.rows.size());
  for (const Definition& own : piece.definitions) {
    if (own.kind == Definition::Kind::shared_copy) unit.called.erase(own.function);
  }
  for (const uint32_t function : unit.called)
    text += fmt::format("declare {} {} nounwind\n", visibility_, head_of_shared_copy(unit, function));
  std::vector<std::string> linked;
  text += declare_linked_externs(unit, linked);
  rows_[number] = std::move(unit.rows);
  return text + unit.metadata.text();
}

std::string ProgramWriter::write_main(std::span<const uint8_t> bytecode) const {
  Unit unit(module_, partition_, target_, options_);
  std::string text = write_start(options_.name);
  for (size_t number = 0; number < partition_.pieces.size(); ++number) {
    const Piece& piece = partition_.pieces[number];
    if (!partition_.is_split) {
      text += write_definitions(unit, piece);
      continue;
    }
    std::string items;
    for (const uint32_t row : rows_[number]) items += fmt::format("i32 {}, ", row);
    // The last item gives even an empty array an address of its own.
    text += fmt::format("{} = {} constant [{} x i32] [{}i32 0], align 4\n", rows_symbol(piece), visibility_,
                        rows_[number].size() + 1, items);
    for (const Definition& definition : piece.definitions) {
      if (definition.kind != Definition::Kind::shared_copy)
        text += fmt::format("declare {} void {}()\n", visibility_, definition.symbol);
    }
  }
  text += pointer_table("ruse.visits", partition_.visits) + pointer_table("ruse.entries", partition_.entries);
  if (options_.direct_externs) {
    std::vector<std::string> linked;
    text += declare_linked_externs(unit, linked);
    text += pointer_table("ruse.linked", linked);
  }
  text += write_export(options_, bytecode);
  if (options_.exports_loader) text += write_loader(target_, options_);
  return text + unit.metadata.text();
}

}  // namespace ruse::native
