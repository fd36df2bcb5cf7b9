// Watches a script and its imports, and compiles them again when one is saved.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "fight.h"

namespace duel {

class Reloader {
 public:
  explicit Reloader(std::string script);

  bool has_changed() const;
  // Throws std::runtime_error with the compiler's messages.
  Program compile();

 private:
  std::string script_;
  std::map<std::string, std::filesystem::file_time_type> saved_at_;
};

}  // namespace duel
