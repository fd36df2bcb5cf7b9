#include "compiler/driver/program.h"

#include <cstring>

#include "compiler/driver/cache.h"
#include "compiler/driver/parallel.h"
#include "vm/format/image.h"

namespace ruse::driver {

bool is_bytecode(std::string_view bytes) {
  return bytes.size() >= sizeof vm::image_magic &&
         std::memcmp(bytes.data(), &vm::image_magic, sizeof vm::image_magic) == 0;
}

native::Builder native_builder(const std::string& cache_folder) {
  const Cache cache(cache_folder);
  return {.for_each =
              [cache](size_t count, const native::Builder::Work& work) {
                for_each_in_parallel(count, work);
                if (count != 0 && cache.is_on()) cache.trim();
              },
          .reuse =
              [cache](std::string inputs, const native::Builder::Compile& compile) {
                const Digest key = Cache::key_for(std::move(inputs));
                if (std::optional<std::string> kept = cache.find(key)) return std::move(*kept);
                std::string object = compile();
                cache.store(key, object);
                return object;
              }};
}

Program load_bytecode(std::span<const uint8_t> image, std::string& error) {
  ruse_program* program = nullptr;
  ruse_error failure;
  if (ruse_program_load(image.data(), image.size(), nullptr, &program, &failure) != RUSE_OK) {
    error = failure.message;
    return nullptr;
  }
  return {program, ruse_program_destroy};
}

Program load_program(const Compilation& compilation, Engine engine, std::string& error) {
  if (engine == Engine::vm) return load_bytecode(compilation.image, error);

  const auto load = engine == Engine::jit   ? native::load_jit
                    : engine == Engine::aot ? native::load_aot
                                            : native::load_c;
  const native::Result<native::LoadedProgram> code =
      load(*compilation.module, compilation.image, native_builder(compilation.cache_folder));
  if (!code) {
    error = code.error;
    return nullptr;
  }
  ruse_program* program = nullptr;
  ruse_error failure;
  const auto* exported = reinterpret_cast<const ruse_native_program*>(code.value.get());
  if (ruse_program_load_native(exported, nullptr, &program, &failure) != RUSE_OK) {
    error = failure.message;
    return nullptr;
  }
  return {program, [kept = code.value](ruse_program* loaded) { ruse_program_destroy(loaded); }};
}

}  // namespace ruse::driver
