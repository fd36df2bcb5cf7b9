// Many engines flush denormals to zero, and some round otherwise or trap. Ruse's results must not depend on that.
#pragma once

#include <cfloat>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#include <xmmintrin.h>
#define RUSE_FLOAT_CONTROL_SSE
#elif defined(__aarch64__) && defined(__GNUC__)
#define RUSE_FLOAT_CONTROL_FPCR
#elif !defined(__wasm__)
#include <cfenv>
#endif

#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "Ruse needs floats that are rounded after each operation. On 32-bit x86, compile with -msse2 -mfpmath=sse."
#endif

namespace ruse::vm {

// Puts the thread in IEEE 754's default mode for as long as this lives: round to nearest, keep denormals, never trap.
class DefaultFloatMode {
 public:
  DefaultFloatMode(const DefaultFloatMode&) = delete;

#if defined(RUSE_FLOAT_CONTROL_SSE)
  DefaultFloatMode() {
    if (is_other()) _mm_setcsr(default_mode);
  }
  ~DefaultFloatMode() {
    if (is_other()) _mm_setcsr(games_);
  }

 private:
  static constexpr uint32_t default_mode = 0x1F80, status_flags = 0x3F;
  [[nodiscard]] bool is_other() const { return (games_ & ~status_flags) != default_mode; }
  const uint32_t games_ = _mm_getcsr();
#elif defined(RUSE_FLOAT_CONTROL_FPCR)
  DefaultFloatMode() {
    __asm__ volatile("mrs %0, fpcr" : "=r"(games_));
    if (games_ != 0) __asm__ volatile("msr fpcr, xzr" ::: "memory");
  }
  ~DefaultFloatMode() {
    if (games_ != 0) __asm__ volatile("msr fpcr, %0" : : "r"(games_) : "memory");
  }

 private:
  uint64_t games_ = 0;
#elif defined(__wasm__)
  // WebAssembly has no other mode.
  DefaultFloatMode() {}
#else
  DefaultFloatMode() {
    std::fegetenv(&games_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&games_); }

 private:
  std::fenv_t games_;
#endif
};

}  // namespace ruse::vm
