#include "tools/lsp/workspace/analysis.h"

#include "compiler/driver/cache.h"
#include "compiler/driver/files.h"
#include "compiler/driver/standard_library.h"
#include "compiler/syntax/parse.h"
#include "tools/common/files.h"
#include "tools/lsp/workspace/library_copy.h"

namespace ruse::lsp {

Analysis::Analysis(const std::string& path, driver::Options options, std::string uri) : uri_(std::move(uri)) {
  options.last_stage = driver::Stage::check;
  options.index = &index_;
  project_ = driver::find_project(path, compilation_, options);
  // An editor may open the project's own file too, which has its errors by now, and is no script.
  if (!project_ || project_->file != path) compilation_ = driver::compile(path, options);
  if (!compilation_.succeeded()) skip_lowering();
  for (uint32_t file = 0; file < sources().count(); ++file) {
    const std::string& name = sources().path(file);
    const std::string shown = driver::is_library_path(name) ? library_copy_path(name) : name;
    paths_.push_back({shown, driver::canonical_path(shown)});
  }
}

std::vector<std::string> Analysis::inputs() const {
  std::vector<std::string> paths = compilation_.files_read;
  paths.insert(paths.end(), compilation_.files_missed.begin(), compilation_.files_missed.end());
  return paths;
}

const syntax::Tree& Analysis::tree() {
  // A file that could not be decoded never reached the checker.
  syntax::Diagnostics known_already;
  if (!index_.main_tree) index_.main_tree = syntax::parse(sources(), main_file, known_already);
  return *index_.main_tree;
}

void Analysis::lower() {
  driver::generate(compilation_, {.lowering = {.tests = true},
                                  .optimise = false,
                                  .keeps_ir = false,
                                  .cache_folder = driver::default_cache_folder()});
  compilation_.image = std::vector<uint8_t>();
  compilation_.module.reset();
  compilation_.program.reset();
}

std::string Analysis::brief_place(syntax::Span span) const {
  return tools::file_name_of(path(span.file)) + ':' + std::to_string(sources().position(span).line);
}

uint32_t Analysis::offset(Position position) const {
  if (position.line >= sources().line_count(main_file)) return sources().contents(main_file).size();
  const uint32_t line = position.line + 1;
  return sources().line_start(main_file, line) + bytes_before(sources().line_text(main_file, line), position.character);
}

Position Analysis::position(uint32_t file, uint32_t offset) const {
  const uint32_t line = sources().position(file, offset).line;
  return {line - 1, utf16_length(sources().text({file, sources().line_start(file, line), offset}))};
}

const check::Definition* Analysis::definition(uint32_t number) const {
  return number == check::no_entry ? nullptr : &index_.definitions[number];
}

const check::IndexedType* Analysis::type(uint32_t number) const {
  return number == check::no_entry ? nullptr : &index_.types[number];
}

}  // namespace ruse::lsp
