#include "vm/format/verifier/verifier.h"

#include "vm/format/verifier/verification.h"

namespace ruse::vm {

bool verify(const Image& image, uint32_t size, const WorkingAllocator& allocator, ImageError& error) {
  Verification v(image, size, allocator, error);
  return verify_basics(v) && verify_types(v) && verify_declarations(v) && verify_functions(v) && verify_nodes(v) &&
         verify_tooling(v) && verify_encounters(v) && verify_code(v) && verify_agents(v) && verify_naming(v) &&
         verify_patching(v);
}

}  // namespace ruse::vm
