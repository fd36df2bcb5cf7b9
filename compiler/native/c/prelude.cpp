#include "compiler/native/c/prelude.h"

#include <fmt/format.h>

#include <cassert>

#include "compiler/native/c/c_spelling.h"

namespace ruse::native {
namespace {

constexpr std::string_view requirements = R"(#ifndef RUSE_C_PRELUDE
#define RUSE_C_PRELUDE

#include <float.h>
#include <stddef.h>
#include <stdint.h>

/* ---- What would give other results than the VM does ---- */

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "Fast maths would change what Ruse scripts do. Compile this file with -fno-fast-math, or /fp:precise."
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "Ruse needs floats that are rounded after each operation. On 32-bit x86, compile with -msse2 -mfpmath=sse."
#endif
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Ruse needs a little-endian processor."
#endif
typedef char ruse_c_needs_pointers_of_one_size[sizeof(void (*)(void)) == sizeof(void*) ? 1 : -1];
)";

// MSVC takes no string of more than 16 kB, so the text is in parts.
constexpr std::string_view compilers = R"(
/* ---- Compilers ----
 *
 * Extensions only make the code faster. Define RUSE_C_PORTABLE for a compiler that claims to be GCC and lacks them.
 *
 * The warnings that are turned off are about the script, which may leave a value unused or compare it with itself. */

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#ifndef RUSE_C_PORTABLE
#define RUSE_C_GNU
#endif
#endif

#if defined(__clang__)
/* Clang has no macros for the single parts of fast maths. A pragma turns most of them off, and this finds the rest. */
#if __has_warning("-Wnan-infinity-disabled")
#pragma clang diagnostic error "-Wnan-infinity-disabled"
static inline int ruse_c_needs_no_fast_math(float x) { return __builtin_isnan(x) || __builtin_isinf(x); }
#endif
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#pragma float_control(precise, on)
#elif defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wbool-compare"
#elif defined(_MSC_VER)
#pragma warning(disable : 4100 4101 4102 4127 4189 4296 4307 4310 4702 4723 4724 4756)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

#ifdef __cplusplus
#define RUSE_C_EXTERN extern "C"
#else
#define RUSE_C_EXTERN extern
#endif

/* What one generated file has for another. */
#if defined(RUSE_C_GNU) && (defined(__ELF__) || defined(__APPLE__) || defined(__wasm__))
#define RUSE_C_INTERNAL RUSE_C_EXTERN __attribute__((visibility("hidden")))
#else
#define RUSE_C_INTERNAL RUSE_C_EXTERN
#endif

/* What a tool looks up in a shared library. */
#ifdef _WIN32
#define RUSE_C_EXPORTED __declspec(dllexport)
#else
#define RUSE_C_EXPORTED
#endif

/* Clang's check of calls through pointers compares the names of types, and the runtime has its own for these. */
#if defined(RUSE_C_GNU) && defined(__clang__)
#define RUSE_C_FOR_SPEED __attribute__((no_sanitize("function")))
#define RUSE_C_FOR_SIZE RUSE_C_FOR_SPEED __attribute__((noinline))
#define RUSE_C_UNOPTIMISED RUSE_C_FOR_SIZE __attribute__((optnone))
#elif defined(RUSE_C_GNU)
#define RUSE_C_FOR_SPEED
#define RUSE_C_FOR_SIZE __attribute__((noinline))
#define RUSE_C_UNOPTIMISED RUSE_C_FOR_SIZE __attribute__((optimize("O0")))
#else
#define RUSE_C_FOR_SPEED
#define RUSE_C_FOR_SIZE
#define RUSE_C_UNOPTIMISED
#endif

#if defined(RUSE_C_GNU) && defined(__OPTIMIZE__)
#define RUSE_C_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define RUSE_C_INLINE static __forceinline
#else
#define RUSE_C_INLINE static inline
#endif

#ifdef RUSE_C_GNU
#define RUSE_C_RARELY(flag) __builtin_expect(flag, 0)
#define RUSE_C_PREFETCH(address) __builtin_prefetch(address)
#define RUSE_C_MEMCPY __builtin_memcpy
#define RUSE_C_MEMMOVE __builtin_memmove
#define RUSE_C_MEMSET __builtin_memset
#else
#include <string.h>
#define RUSE_C_RARELY(flag) (flag)
#define RUSE_C_PREFETCH(address) (void)(address)
#define RUSE_C_MEMCPY memcpy
#define RUSE_C_MEMMOVE memmove
#define RUSE_C_MEMSET memset
#endif

/* Compilers fuse a multiplication with an addition, which then rounds once and not twice. GCC does so by default, and
 * Clang under -ffp-contract=fast, whatever pragmas say. They also turn x + x and x / 2 into multiplications. So each
 * result passes through something that they cannot see into. The empty assembly costs no instruction. */
#if defined(RUSE_C_GNU) && defined(__SSE_MATH__)
#define RUSE_C_ROUND(x) __asm__("" : "+x"(x))
#elif defined(RUSE_C_GNU) && defined(__aarch64__)
#define RUSE_C_ROUND(x) __asm__("" : "+w"(x))
#elif (defined(__wasm__) && !defined(__wasm_relaxed_simd__)) || (defined(_MSC_VER) && !defined(__clang__))
#define RUSE_C_ROUND(x) (void)x
#else
#define RUSE_C_ROUND(x) do { volatile float stored = x; x = stored; } while (0)
#endif

/* The C library's would make a game link its maths library, only to set errno. */
#if defined(RUSE_C_GNU) && defined(__SSE_MATH__) && defined(__AVX__)
#define RUSE_C_SQRT(x) __asm__("vsqrtss %0, %0, %0" : "+x"(x))
#elif defined(RUSE_C_GNU) && defined(__SSE_MATH__)
#define RUSE_C_SQRT(x) __asm__("sqrtss %0, %0" : "+x"(x))
#elif defined(RUSE_C_GNU) && defined(__aarch64__)
#define RUSE_C_SQRT(x) __asm__("fsqrt %s0, %s0" : "+w"(x))
#elif defined(RUSE_C_GNU)
#define RUSE_C_SQRT(x) x = __builtin_sqrtf(x)
#else
#include <math.h>
#define RUSE_C_SQRT(x) x = sqrtf(x)
#endif
)";

constexpr std::string_view functions = R"(
/* ---- Functions of the game's and the runtime's ---- */

typedef void ruse_c_extern_function(void* user, uint64_t agent, const void* arguments, void* result);
typedef int64_t ruse_c_action_start(void* user, uint64_t agent, uint32_t ticket, const void* arguments);
typedef void ruse_c_action_end(void* user, uint64_t agent, uint32_t ticket, uint32_t outcome);
typedef uint32_t ruse_c_service(ruse_c_context*, uint32_t service, uint32_t index, uint64_t argument, uint8_t* memory);
typedef float ruse_c_float_modulo(float, float);
typedef uint64_t ruse_c_scale_time(uint64_t, float);
typedef uint32_t ruse_c_maths_function(uint32_t, uint32_t);

/* ---- Memory, which is not aligned, and may hold any type ---- */

#define RUSE_C_ACCESS(name, type)                                                                                  \
  RUSE_C_INLINE type ruse_c_load_##name(const void* at) { type x; RUSE_C_MEMCPY(&x, at, sizeof x); return x; } \
  RUSE_C_INLINE void ruse_c_store_##name(void* at, type x) { RUSE_C_MEMCPY(at, &x, sizeof x); }
RUSE_C_ACCESS(i8, uint8_t)
RUSE_C_ACCESS(i16, uint16_t)
RUSE_C_ACCESS(i32, uint32_t)
RUSE_C_ACCESS(i64, uint64_t)
RUSE_C_ACCESS(f32, float)
RUSE_C_ACCESS(pointer, uint8_t*)
RUSE_C_ACCESS(code, ruse_c_code)

/* For a few bytes, where a compiler would call memmove. */
#define RUSE_C_COPY(to, from, size) \
  do { uint8_t bytes[size]; RUSE_C_MEMCPY(bytes, from, size); RUSE_C_MEMCPY(to, bytes, size); } while (0)

/* ---- Floats ---- */

RUSE_C_INLINE float ruse_c_float(uint32_t bits) { return ruse_c_load_f32(&bits); }
RUSE_C_INLINE uint32_t ruse_c_bits(float x) { return ruse_c_load_i32(&x); }

RUSE_C_INLINE float ruse_c_add_f32(float a, float b) { float x = a + b; RUSE_C_ROUND(x); return x; }
RUSE_C_INLINE float ruse_c_subtract_f32(float a, float b) { float x = a - b; RUSE_C_ROUND(x); return x; }
RUSE_C_INLINE float ruse_c_multiply_f32(float a, float b) { float x = a * b; RUSE_C_ROUND(x); return x; }
RUSE_C_INLINE float ruse_c_divide_f32(float a, float b) { float x = a / b; RUSE_C_ROUND(x); return x; }
RUSE_C_INLINE double ruse_c_divide_f64(double a, double b) { return a / b; }
RUSE_C_INLINE float ruse_c_sqrt_f32(float x) { RUSE_C_SQRT(x); return x; }

#ifdef RUSE_C_GNU
RUSE_C_INLINE float ruse_c_negate_f32(float x) { return -x; }
RUSE_C_INLINE float ruse_c_abs_f32(float x) { return __builtin_fabsf(x); }
#else
/* Some compilers take -x for 0 - x, which is wrong for 0. */
RUSE_C_INLINE float ruse_c_negate_f32(float x) { return ruse_c_float(ruse_c_bits(x) ^ 0x80000000u); }
RUSE_C_INLINE float ruse_c_abs_f32(float x) { return ruse_c_float(ruse_c_bits(x) & 0x7fffffffu); }
#endif
RUSE_C_INLINE float ruse_c_copy_sign_f32(float x, float sign) {
  return ruse_c_float((ruse_c_bits(x) & 0x7fffffffu) | (ruse_c_bits(sign) & 0x80000000u));
}

RUSE_C_INLINE uint32_t ruse_c_to_int(float x) {
  if (!RUSE_C_RARELY(!(ruse_c_abs_f32(x) < 2147483648.0f))) return (uint32_t)(int32_t)x;
  return x < 0 ? 0x80000000u : x > 0 ? 0x7fffffffu : 0u;
}

/* ---- Integers. They are kept unsigned, since only those may wrap. ---- */

RUSE_C_INLINE uint32_t ruse_c_divide_i32(uint32_t a, uint32_t b) { return (uint32_t)((int32_t)a / (int32_t)b); }
RUSE_C_INLINE uint64_t ruse_c_divide_i64(uint64_t a, uint64_t b) { return (uint64_t)((int64_t)a / (int64_t)b); }
RUSE_C_INLINE uint32_t ruse_c_remainder_i32(uint32_t a, uint32_t b) { return (uint32_t)((int32_t)a % (int32_t)b); }
RUSE_C_INLINE uint64_t ruse_c_remainder_i64(uint64_t a, uint64_t b) { return (uint64_t)((int64_t)a % (int64_t)b); }

/* The greatest int64_t, or the least if `sign` is negative. */
RUSE_C_INLINE uint64_t ruse_c_limit(uint64_t sign) { return 0x7fffffffffffffffull + (sign >> 63); }

#if defined(RUSE_C_GNU) && defined(__SIZEOF_POINTER__) && __SIZEOF_POINTER__ == 8
#define RUSE_C_SATURATE(name, overflows, sign)                                                             \
  RUSE_C_INLINE uint64_t ruse_c_##name##_saturated_i64(uint64_t a, uint64_t b) {                           \
    int64_t x;                                                                                             \
    return RUSE_C_RARELY(overflows((int64_t)a, (int64_t)b, &x)) ? ruse_c_limit(sign) : (uint64_t)x; \
  }
RUSE_C_SATURATE(add, __builtin_add_overflow, a)
RUSE_C_SATURATE(subtract, __builtin_sub_overflow, a)
RUSE_C_SATURATE(multiply, __builtin_mul_overflow, a ^ b)
#else
RUSE_C_INLINE uint64_t ruse_c_add_saturated_i64(uint64_t a, uint64_t b) {
  return ((a ^ (a + b)) & (b ^ (a + b))) >> 63 ? ruse_c_limit(a) : a + b;
}
RUSE_C_INLINE uint64_t ruse_c_subtract_saturated_i64(uint64_t a, uint64_t b) {
  return ((a ^ b) & (a ^ (a - b))) >> 63 ? ruse_c_limit(a) : a - b;
}
RUSE_C_INLINE uint64_t ruse_c_magnitude(uint64_t x) { return x >> 63 ? 0u - x : x; }
RUSE_C_INLINE uint64_t ruse_c_multiply_saturated_i64(uint64_t a, uint64_t b) {
  return b != 0 && ruse_c_magnitude(a) > ruse_c_limit(0) / ruse_c_magnitude(b) ? ruse_c_limit(a ^ b) : a * b;
}
#endif

RUSE_C_INLINE uint32_t ruse_c_conceal_i32(uint32_t x) {
#ifdef RUSE_C_GNU
  __asm__("" : "+r"(x));
#endif
  return x;
}

#endif
)";

// From the same list that gives LLVM its offsets.
std::string context_struct() {
  std::string members;
  Offset end;
  for (const ContextField& field : context::all) {
    assert(field.offset.bytes >= end.bytes && field.offset.pointers >= end.pointers);
    if (const size_t gap = field.offset.bytes - end.bytes; gap != 0)
      members += fmt::format("  uint8_t bytes_before_{}[{}];\n", field.name, gap);
    if (const size_t gap = field.offset.pointers - end.pointers; gap != 0)
      members += fmt::format("  void* pointers_before_{}[{}];\n", field.name, gap);
    members += fmt::format("  {} {};\n", c_type(field.type), field.name);
    end = field.offset;
    if (field.type >= Scalar::pointer) ++end.pointers;
    if (field.type < Scalar::pointer) end.bytes += field.type == Scalar::i64 ? sizeof(int64_t) : sizeof(int32_t);
  }
  return fmt::format(R"(
/* ---- What running code shares with the runtime ---- */

typedef void (*ruse_c_code)(void);
typedef struct ruse_c_context {{
{}}} ruse_c_context;
)",
                     members);
}

}  // namespace

std::string c_prelude() {
  return fmt::format("{}{}{}{}{}", c_notice, requirements, compilers, context_struct(), functions);
}

}  // namespace ruse::native
