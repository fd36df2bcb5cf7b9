// Programs and worlds for tests of the runtime's API.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "ruse.hpp"
#include "ruse/compiler.h"

namespace ruse::testing {

using Lines = std::vector<std::string>;

using Modules = std::map<std::string, std::string>;  // by path

inline std::vector<uint8_t> bytecode_of(std::string source, Modules modules = {}, bool stand_ins = true) {
  modules["a.ruse"] = std::move(source);
  ruse_compile_def def = ruse_compile_def_default();
  def.warnings = false;
  def.stand_ins = stand_ins;
  def.user = &modules;
  def.read_file = [](void* user, const char* path, size_t* size) -> const void* {
    const Modules& files = *static_cast<Modules*>(user);
    const auto found = files.find(path);
    if (found == files.end()) return nullptr;
    *size = found->second.size();
    return found->second.data();
  };
  const std::unique_ptr<ruse_compilation, void (*)(ruse_compilation*)> compilation(ruse_compile("a.ruse", &def),
                                                                                   ruse_compilation_destroy);
  size_t size = 0;
  const auto* bytes = static_cast<const uint8_t*>(ruse_compilation_bytecode(compilation.get(), &size));
  if (bytes == nullptr) throw std::runtime_error(ruse_compilation_messages(compilation.get()));
  return {bytes, bytes + size};
}

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.message());
  return *std::move(result);
}

inline Program program_of(const std::string& source, const Modules& modules = {}, bool stand_ins = true) {
  const std::vector<uint8_t> bytecode = bytecode_of(source, modules, stand_ins);
  return must(Program::load(bytecode.data(), bytecode.size()));
}

// A world that ticks ten times a second, and logs prints and faults.
struct Level {
  explicit Level(const std::string& source, WorldDef def = {}) {
    def.hooks.on_print = [this](Agent, std::string_view text) { log.emplace_back(text); };
    if (!def.hooks.on_fault) def.hooks.on_fault = [this](const ruse_fault& fault) { log.emplace_back(fault.message); };
    world = must(World::create(program_of(source), def));
  }

  Agent spawn(const char* type = "A", int32_t team = RUSE_NO_TEAM) { return must(world.spawn(type, team)); }
  ruse_world* handle() const { return world.handle(); }
  ruse_key key(const char* name) const { return ruse_key_find(world.program().handle(), name); }

  // Gives what was logged meanwhile.
  Lines tick(int count = 1) {
    for (int i = 0; i < count; ++i) {
      EXPECT_TRUE(world.tick(static_cast<ruse_time>(ruse_world_tick_count(handle())) * 100 * RUSE_MILLISECOND));
    }
    return std::exchange(log, {});
  }

  Lines log;
  World world;
};

}  // namespace ruse::testing
