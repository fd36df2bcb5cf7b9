// A program that is ready to run, on any engine.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "compiler/driver/compile.h"
#include "compiler/native/native.h"
#include "ruse.h"

namespace ruse::driver {

enum class Engine : uint8_t { vm, jit, aot, c };

// Owns its native code too. It must outlive the worlds that run it.
using Program = std::shared_ptr<const ruse_program>;

// Whether a file's first bytes are those of bytecode.
bool is_bytecode(std::string_view bytes);

// Compiles the pieces of native code on all cores, and keeps them in the cache with that folder.
native::Builder native_builder(const std::string& cache_folder);

// On failure these give null and set `error`.
Program load_bytecode(std::span<const uint8_t> image, std::string& error);
Program load_program(const Compilation& compilation, Engine engine, std::string& error);

}  // namespace ruse::driver
