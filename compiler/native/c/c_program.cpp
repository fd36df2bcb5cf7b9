// A program as files of C. For the program `boss`, those are:
//
//   boss.native.h             the prelude
//   boss.MODULE.DIGEST.c      a piece; or with Options::c_files, boss.NUMBER.c, which holds any number of pieces
//   boss.ruse.c               the bytecode, the tables and the loader
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/native/c/c_spelling.h"
#include "compiler/native/c/c_unit.h"
#include "compiler/native/c/prelude.h"
#include "compiler/native/failure.h"
#include "compiler/native/generate/functions.h"

namespace ruse::native {
namespace {

std::string declare_own(const Prototype& prototype) {
  return fmt::format("RUSE_C_INTERNAL {};\n", c_prototype(prototype));
}
std::string declare_rows(const Piece& piece) {
  return fmt::format("RUSE_C_INTERNAL const uint32_t {}[];\n", c_symbol(piece.rows_symbol()));
}

std::string declare_game_functions(const Unit& unit) {
  std::string text;
  for (const auto& [symbol, part] : unit.linked)
    text += fmt::format("RUSE_C_EXTERN ruse_c_{} {};\n", signature_of(part).name, symbol);
  return text;
}

// C has no empty arrays, so each has one more item.
template <class Spell>
std::string define_array(std::string_view declaration, size_t count, size_t per_line, Spell spell) {
  std::string text = fmt::format("\n{}[] = {{", declaration);
  for (size_t i = 0; i < count; ++i) text.append(i % per_line == 0 ? "\n  " : " ").append(spell(i)) += ',';
  return text + " 0};\n";
}

std::string define_functions(std::string_view name, const std::vector<std::string>& symbols) {
  return define_array(fmt::format("static const ruse_c_code {}", name), symbols.size(), 1,
                      [&](size_t i) { return symbols[i].empty() ? "NULL" : "(ruse_c_code)" + c_symbol(symbols[i]); });
}

// As words, which a compiler reads several times as fast as bytes. A string would be too long for MSVC.
std::string define_bytecode(std::span<const uint8_t> bytecode) {
  constexpr size_t size = sizeof(uint64_t);
  return define_array("static const uint64_t ruse_c_bytecode", (bytecode.size() + size - 1) / size, 6,
                      [&](size_t word) {
                        uint64_t bits = 0;
                        for (size_t i = word * size; i < std::min(bytecode.size(), (word + 1) * size); ++i)
                          bits |= uint64_t{bytecode[i]} << (i % size * 8);
                        return fmt::format("{:#x}u", bits);
                      });
}

class CProgram {
 public:
  CProgram(const ir::Module& module, const Options& options)
      : module_(module), options_(options), partition_(module, options.name, true), rows_(partition_.pieces.size()) {}

  std::vector<SourceFile> write(std::span<const uint8_t> bytecode, const Builder& builder) {
    std::vector<std::string> texts(partition_.pieces.size());
    builder.for_each(texts.size(), [&](size_t number) { texts[number] = write_piece(number); });

    // In order of their names, so that pieces which share a file keep their places as others come and go.
    std::map<std::string_view, size_t> order;
    for (size_t number = 0; number < texts.size(); ++number) order[partition_.pieces[number].name] = number;
    std::map<std::string, std::string> code;
    for (uint32_t number = 0; number < options_.c_files; ++number) code[numbered_file(number)];
    for (const auto& [name, number] : order)
      code[file_for(partition_.pieces[number])] += std::exchange(texts[number], {});

    const std::string prelude = options_.name + ".native.h";
    const std::string start = fmt::format("{}#include \"{}\"\n", c_notice, prelude);
    std::vector<SourceFile> files{{prelude, c_prelude()}};
    for (auto& [name, text] : code) files.push_back({name, start + std::exchange(text, {})});
    files.push_back({options_.name + ".ruse.c", start + write_tables(bytecode) + write_exports(bytecode.size())});
    return files;
  }

 private:
  [[nodiscard]] std::string numbered_file(uint32_t number) const {
    return fmt::format("{}.{}.c", options_.name, number + 1);
  }

  // The digest tells apart modules of one name in several folders, and the copies that groups have of a library. Some
  // file systems ignore case, and some paths must be short.
  [[nodiscard]] std::string file_for(const Piece& piece) const {
    if (options_.c_files != 0) return numbered_file(piece.digest % options_.c_files);
    constexpr size_t longest_module = 40;
    const std::string_view file = piece.file.substr(piece.file.find_last_of("/\\") + 1);
    std::string module = header::c_identifier(file.substr(0, file.rfind('.'))).substr(0, longest_module);
    for (char& c : module) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return fmt::format("{}.{}.{:08x}.c", options_.name, module, static_cast<uint32_t>(piece.digest));
  }

  // It declares only what it uses, so that it does not change when the program gains something else.
  std::string write_piece(size_t number) {
    const Piece& piece = partition_.pieces[number];
    CUnit unit(module_, partition_, options_);
    unit.rows_name = c_symbol(piece.rows_symbol());
    const std::string definitions = write_definitions(unit, piece);

    std::set<std::string> declarations;
    for (const Definition& own : piece.definitions) declarations.insert(declare_own(prototype_of(unit, own)));
    for (const uint32_t callee : unit.called) declarations.insert(declare_own(prototype_of_shared_copy(unit, callee)));
    std::string text = '\n' + declare_rows(piece) + declare_game_functions(unit);
    for (const std::string& declaration : declarations) text += declaration;
    rows_[number] = std::move(unit.rows);
    return text + definitions;
  }

  [[nodiscard]] std::string write_tables(std::span<const uint8_t> bytecode) const {
    CUnit unit(module_, partition_, options_);
    std::string text = "\n";
    for (size_t number = 0; number < partition_.pieces.size(); ++number) {
      const Piece& piece = partition_.pieces[number];
      for (const Definition& definition : piece.definitions) {
        if (definition.kind != Definition::Kind::shared_copy) text += declare_own(prototype_of(unit, definition));
      }
      text += declare_rows(piece);
      text += define_array("const uint32_t " + c_symbol(piece.rows_symbol()), rows_[number].size(), 16,
                           [&](size_t i) { return fmt::format("{}u", rows_[number][i]); });
    }
    text +=
        define_functions("ruse_c_entries", partition_.entries) + define_functions("ruse_c_visits", partition_.visits);
    if (options_.direct_externs) {
      const std::string table = define_functions("ruse_c_linked", unit.linked_bindings());
      text += '\n' + declare_game_functions(unit) + table;
    }
    return text + define_bytecode(bytecode);
  }

  // The struct is a vm::NativeProgram. Without a loader, the program is for a library of its own.
  [[nodiscard]] std::string write_exports(size_t bytecode_size) const {
    std::string text =
        fmt::format(R"(
struct ruse_native_program {{
  uint32_t abi_version, bytecode_size;
  const void* bytecode;
  const ruse_c_code *entries, *visits, *linked;
}};
RUSE_C_EXTERN {0}const struct ruse_native_program {1};
const struct ruse_native_program {1} = {{{2}u, {3}u, ruse_c_bytecode, ruse_c_entries, ruse_c_visits, {4}}};
)",
                    options_.exports_loader ? "" : "RUSE_C_EXPORTED ", header::program_symbol(options_.name),
                    vm::native_abi_version, bytecode_size, options_.direct_externs ? "ruse_c_linked" : "NULL");
    if (!options_.exports_loader) return text;
    return text + "\n#include <ruse.h>\n" +
           fmt::format(R"(
RUSE_C_EXTERN ruse_status {0}(const ruse_allocator* allocator, ruse_program** program, ruse_error* error);
ruse_status {0}(const ruse_allocator* allocator, ruse_program** program, ruse_error* error) {{
  return ruse_program_load_native(&{1}, allocator, program, error);
}}
)",
                       header::loader_symbol(options_.name), header::program_symbol(options_.name));
  }

  const ir::Module& module_;
  const Options& options_;
  const Partition partition_;
  std::vector<std::vector<uint32_t>> rows_;  // by piece: see Unit::rows
};

}  // namespace

Result<std::vector<SourceFile>> emit_c(const ir::Module& module, std::span<const uint8_t> bytecode,
                                       const Options& options, const Builder& builder) {
  if (std::string error = header::check_program_name(options.name); !error.empty()) return {{}, std::move(error)};
  return catching_failures([&] { return CProgram(module, options).write(bytecode, builder); });
}

}  // namespace ruse::native
