// From LLVM IR, as text, to optimised code.
#pragma once

#include <string>

#include "compiler/native/native.h"
#include "compiler/native/target.h"

namespace ruse::native {

// Code for the first runs on any machine of this one's kind; the second uses all that this processor has.
Target host_target();
Target this_processor();

std::string compile_llvm_ir(const std::string& text, const Target& target, Format format);
// All that the result depends on, beside the text, the format and Ruse's own sources.
std::string describe_compiler(const Target& target);

}  // namespace ruse::native
