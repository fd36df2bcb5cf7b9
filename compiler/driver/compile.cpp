#include "compiler/driver/compile.h"

#include <fmt/format.h>

#include <cctype>

#include "compiler/check/check.h"
#include "compiler/driver/group_index.h"
#include "compiler/driver/modules.h"
#include "compiler/driver/parallel.h"
#include "compiler/driver/scenes.h"
#include "compiler/syntax/utf8.h"
#include "vm/core/float_mode.h"

namespace ruse::driver {
namespace {

bool is_in_word(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || std::isalnum(code) != 0 || byte == '_';
}

// Nothing if it has relied on earlier checks, and the result may not be that of a check of the whole.
std::optional<Compilation> try_to_compile(const std::string& path, const Options& options, bool reuses_checks) {
  // Constants must fold to the same bits on a thread that flushes denormals.
  const vm::DefaultFloatMode float_mode;
  Compilation compilation;
  Modules modules(compilation, options);
  std::optional<GroupIndex> groups;
  if (GroupIndex::suits(options)) groups.emplace(compilation.sources, options, reuses_checks);
  const std::optional<check::ModuleFile> main_file = modules.load_main(path);
  // After an error in the project's file, missing imports would only echo it. An editor needs its index all the same.
  if (main_file && (compilation.succeeded() || options.index != nullptr)) {
    const auto load = [&](const check::Import& import) { return modules.load(import); };
    const auto load_scene = [&](const std::string& scene, syntax::Span span) {
      const std::optional<uint32_t> file = modules.load_beside(scene, span, "scene");
      return file ? read_agent_names(compilation, modules, *file) : std::nullopt;
    };
    const auto load_spreadsheet = [&](const std::string& table, syntax::Span span) {
      return modules.load_beside(table, span, "spreadsheet");
    };
    compilation.program = check::check_program(compilation.sources, *main_file, load, compilation.diagnostics,
                                               {.warnings = options.warnings,
                                                .index = options.index,
                                                .default_instances = options.default_instances,
                                                .one_vocabulary = options.stored == nullptr,
                                                .outline = options.outline,
                                                .reuse = groups ? &groups->reuse : nullptr,
                                                .skips_import = options.skips_import,
                                                .for_each = for_each_in_parallel,
                                                .load_scene = load_scene,
                                                .load_spreadsheet = load_spreadsheet});
  }
  if (groups && !groups->conclude(compilation)) return std::nullopt;
  if (compilation.program && compilation.succeeded()) generate(compilation, options, groups ? &*groups : nullptr);
  if (groups && groups->has_found_any() && !compilation.succeeded()) return std::nullopt;
  compilation.diagnostics.sort();
  return compilation;
}

}  // namespace

Compilation compile(const std::string& path, const Options& options) {
  if (std::optional<Compilation> compilation = try_to_compile(path, options, true)) return std::move(*compilation);
  return try_to_compile(path, options, false).value();
}

std::optional<uint32_t> find_file(const syntax::Sources& sources, std::string_view name) {
  const std::string ending = fmt::format("/{}", name);
  std::optional<uint32_t> found;
  for (uint32_t file = 0; file < sources.count(); ++file) {
    if (sources.name(file) == name) return file;
    const std::string& path = sources.path(file);
    if ((path == name || path.ends_with(ending)) && (!found || path.size() < sources.path(*found).size())) found = file;
  }
  return found;
}

std::optional<syntax::Span> span_at(const syntax::Sources& sources, std::string_view file, syntax::Position position) {
  const std::optional<uint32_t> number = find_file(sources, file);
  if (!number || position.line == 0 || position.line > sources.line_count(*number)) return std::nullopt;
  const std::string_view line = sources.line_text(*number, position.line);
  uint32_t begin = 0;
  for (uint32_t column = 1; column < position.column && begin < line.size(); ++column) {
    begin += syntax::first_character(line.substr(begin)).size;
  }
  uint32_t end = begin;
  while (end < line.size() && is_in_word(line[end])) ++end;
  const uint32_t start = sources.line_start(*number, position.line);
  return syntax::Span{*number, start + begin, start + end};
}

}  // namespace ruse::driver
