#include "vm/runtime/world/host.h"

#include "vm/core/random.h"

namespace ruse::vm {
namespace {

size_t stored_size(const char* string) { return string != nullptr ? std::strlen(string) + 1 : 0; }

}  // namespace

bool Host::prepare() {
  size_t text_size = 0;
  for (size_t index = 0; index < def.binding_count; ++index) {
    text_size += stored_size(def.bindings[index].name) + stored_size(def.bindings[index].signature);
  }
  if (!binding_text.reserve(text_size) || !bindings.reserve(def.binding_count) ||
      !handles.fill(def.job_count == 1 ? 1 : 1 + def.job_count)) {
    return false;
  }
  bindings.append(std::exchange(def.bindings, nullptr), def.binding_count);
  for (ruse_binding& binding : bindings) {
    for (const char** string : {&binding.name, &binding.signature}) {
      if (*string == nullptr) continue;
      const char* given = std::exchange(*string, binding_text.end());
      binding_text.append(given, stored_size(given));
    }
  }
  for (uint32_t index = 0; index < handles.size(); ++index) {
    handles[index].add_source = add_source;
    handles[index].host = this;
    handles[index].index = index;
  }
  // The stream before the first entity's.
  test_random = first_random_state(def.seed, UINT64_MAX);
  return true;
}

Owned<World> Host::make_world(const Program& program) {
  Owned<World> made = create<World>(def.allocator, *this, program);
  return made && made->prepare() ? std::move(made) : Owned<World>();
}

void Host::lose_request() {
  ++counts.lost_requests;
  ++refusals;
  fail(&handles[0].error, RUSE_ERROR_MEMORY, "a request was lost: the allocator had no memory for it");
}

bool Host::add_double(const Program& program, View<uint8_t> recorded) {
  if (!doubles.reserve_more(1)) return false;
  doubles.add(&program, stated_checksum(recorded));
  return true;
}

uint64_t Host::identity_of(const Program& program) const {
  for (size_t index = doubles.size(); index-- != 0;) {
    if (doubles[index].first == &program) return doubles[index].second;
  }
  return program.image.checksum;
}

}  // namespace ruse::vm
