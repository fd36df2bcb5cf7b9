// Watches a script and its imports, and compiles them again when one is saved.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "fight.h"
#include "ruse/compiler.h"

namespace duel {

class Reloader {
 public:
  explicit Reloader(std::string script);

  bool has_changed() const;
  // Throws std::runtime_error with the compiler's messages.
  Program compile();
  const std::shared_ptr<ruse_compilation>& latest() const { return latest_; }

 private:
  std::string script_;
  std::shared_ptr<ruse_compilation> latest_;
  std::map<std::string, std::filesystem::file_time_type> saved_at_;
};

}  // namespace duel
