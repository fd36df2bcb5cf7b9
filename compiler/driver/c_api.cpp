#include <exception>

#include "compiler/driver/cache.h"
#include "compiler/driver/compile.h"
#include "ruse.h"
#include "ruse/compiler.h"

struct ruse_compilation {
  std::vector<uint8_t> bytecode;
  std::string messages;
  std::vector<std::string> files;
  ruse::syntax::Sources sources;
};

namespace ruse::driver {
namespace {

Options options_of(const ruse_compile_def& def) {
  Options options{.warnings = def.warnings,
                  .lowering = {.stand_ins = def.stand_ins, .source_text = def.stand_ins},
                  .keeps_ir = false,
                  .keeps_program = false};
  for (size_t i = 0; def.import_folders != nullptr && i < def.import_folder_count; ++i) {
    if (def.import_folders[i] != nullptr) options.import_folders.emplace_back(def.import_folders[i]);
  }
  options.cache_folder = def.cache_folder != nullptr ? def.cache_folder
                         : def.read_file == nullptr  ? default_cache_folder()
                                                     : "";
  if (def.read_file == nullptr) return options;
  options.reads_disk = false;
  options.overlay = [def](const std::string& path) -> std::optional<std::string> {
    size_t size = 0;
    const void* bytes = def.read_file(def.user, path.c_str(), &size);
    if (bytes == nullptr) return std::nullopt;
    return std::string(static_cast<const char*>(bytes), size);
  };
  return options;
}

}  // namespace
}  // namespace ruse::driver

ruse_compile_def ruse_compile_def_default(void) { return {.stand_ins = true, .warnings = true}; }

ruse_compilation* ruse_compile(const char* path, const ruse_compile_def* def) {
  using namespace ruse;
  if (path == nullptr) return nullptr;
  try {
    driver::Compilation result = driver::compile(path, driver::options_of(def ? *def : ruse_compile_def_default()));
    return new ruse_compilation{std::move(result.image), syntax::render(result.diagnostics, result.sources),
                                std::move(result.files_read), std::move(result.sources)};
  } catch (const std::exception&) {
    return nullptr;
  }
}

void ruse_compilation_destroy(ruse_compilation* compilation) { delete compilation; }

const void* ruse_compilation_bytecode(const ruse_compilation* compilation, size_t* size) {
  const bool succeeded = compilation != nullptr && !compilation->bytecode.empty();
  if (size != nullptr) *size = succeeded ? compilation->bytecode.size() : 0;
  return succeeded ? compilation->bytecode.data() : nullptr;
}

const char* ruse_compilation_messages(const ruse_compilation* compilation) {
  return compilation ? compilation->messages.c_str() : "error: no file was named, or memory ran out\n";
}

const char* ruse_compilation_file(const ruse_compilation* compilation, size_t index) {
  return compilation && index < compilation->files.size() ? compilation->files[index].c_str() : nullptr;
}

ruse_status ruse_compilation_record_source(const ruse_compilation* compilation, ruse_world* world) {
  if (compilation == nullptr || compilation->bytecode.empty()) return RUSE_ERROR_ARGUMENT;
  const ruse::syntax::Sources& sources = compilation->sources;
  ruse_status status = RUSE_OK;
  for (uint32_t file = 0; file < sources.count() && status == RUSE_OK; ++file) {
    const std::string_view text = sources.contents(file);
    status = ruse_recording_add_source(world, sources.name(file).c_str(), text.data(), text.size());
  }
  return status;
}
