#include "reloader.h"

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <utility>

namespace duel {
namespace {

// An editor empties a file, or moves it away, before it writes. An empty script compiles, and would drop its agents.
bool has_contents(const std::string& path) { return std::ifstream(path).peek() != EOF; }

std::filesystem::file_time_type time_saved(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::last_write_time(path, ignored);
}

}  // namespace

Reloader::Reloader(std::string script) : script_(std::move(script)), saved_at_{{script_, time_saved(script_)}} {
  try {
    compile();  // to learn which files it imports
  } catch (const std::runtime_error&) {
    saved_at_[script_] = {};  // the first look then finds it changed, and shows the messages
  }
}

bool Reloader::has_changed() const {
  const auto is_saved = [](const auto& file) {
    return time_saved(file.first) != file.second && has_contents(file.first);
  };
  return std::any_of(saved_at_.begin(), saved_at_.end(), is_saved);
}

Program Reloader::compile() {
  for (auto& [path, time] : saved_at_) time = time_saved(path);
  latest_.reset(ruse_compile(script_.c_str(), nullptr), ruse_compilation_destroy);
  for (size_t i = 0; const char* path = ruse_compilation_file(latest_.get(), i); ++i)
    saved_at_.try_emplace(path, time_saved(path));

  size_t size = 0;
  const void* bytecode = ruse_compilation_bytecode(latest_.get(), &size);
  if (bytecode == nullptr) throw std::runtime_error(ruse_compilation_messages(latest_.get()));
  return value_of(Program::load(bytecode, size));
}

}  // namespace duel
