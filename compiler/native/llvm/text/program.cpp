#include "compiler/native/llvm/text/program.h"

#include <fmt/format.h>

#include "compiler/header/names.h"
#include "compiler/native/generate/functions.h"
#include "compiler/native/llvm/text/conventions.h"
#include "compiler/native/llvm/text/intrinsics.h"
#include "compiler/native/llvm/text/llvm_unit.h"
#include "compiler/native/llvm/text/spelling.h"

namespace ruse::native {
namespace {

// A constant array of pointers, in which an empty symbol is null.
std::string pointer_table(std::string_view name, const std::vector<std::string>& symbols) {
  std::string items;
  for (const std::string& symbol : symbols)
    items += (items.empty() ? "ptr " : ", ptr ") + (symbol.empty() ? "null" : '@' + symbol);
  return fmt::format("\n@{} = private constant [{} x ptr] [{}]\n", name, symbols.size(), items);
}

std::string declare_linked_functions(const Unit& unit) {
  std::string text;
  for (const auto& [symbol, part] : unit.linked) {
    constexpr std::string_view last_parameters[] = {"ptr, ptr", "i32, ptr", "i32, i32"};
    text += fmt::format("declare {} @{}(ptr, i64, {}) nounwind\n", llvm_type(signature_of(part).result), symbol,
                        last_parameters[static_cast<size_t>(part)]);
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
  return fmt::format("source_filename = \"{}\"\ntarget triple = \"{}\"\n{}", name, target_.triple, intrinsics);
}

std::string ProgramWriter::write_piece(size_t number) {
  const Piece& piece = partition_.pieces[number];
  LlvmUnit unit(module_, partition_, target_, options_);
  unit.linkage = visibility_;
  unit.rows_symbol = piece.rows_symbol();
  std::string text = write_start(piece.name) + write_definitions(unit, piece);

  text += fmt::format("\n@{} = external {} constant [{} x i32], align 4\n", unit.rows_symbol, visibility_,
                      unit.rows.size());
  for (const Definition& own : piece.definitions) {
    if (own.kind == Definition::Kind::shared_copy) unit.called.erase(own.function);
  }
  for (const uint32_t function : unit.called)
    text += fmt::format("declare {} {} nounwind\n", visibility_,
                        llvm_prototype(prototype_of_shared_copy(unit, function), target_));
  text += declare_linked_functions(unit);
  rows_[number] = std::move(unit.rows);
  return text + unit.metadata.text();
}

std::string ProgramWriter::write_main(std::span<const uint8_t> bytecode) const {
  LlvmUnit unit(module_, partition_, target_, options_);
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
    text += fmt::format("@{} = {} constant [{} x i32] [{}i32 0], align 4\n", piece.rows_symbol(), visibility_,
                        rows_[number].size() + 1, items);
    for (const Definition& definition : piece.definitions) {
      if (definition.kind != Definition::Kind::shared_copy)
        text += fmt::format("declare {} void @{}()\n", visibility_, definition.symbol);
    }
  }
  text += pointer_table("ruse.visits", partition_.visits) + pointer_table("ruse.entries", partition_.entries);
  if (options_.direct_externs) {
    text += pointer_table("ruse.linked", unit.linked_bindings());
    text += declare_linked_functions(unit);
  }
  text += write_export(options_, bytecode);
  if (options_.exports_loader) text += write_loader(target_, options_);
  return text + unit.metadata.text();
}

}  // namespace ruse::native
