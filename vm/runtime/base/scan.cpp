#include "vm/runtime/base/scan.h"

#include <bit>
#include <utility>

#include "vm/runtime/base/memory.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define RUSE_X86_VECTORS
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace ruse::vm {
namespace {

// What is compared: ints with one int, ints with ints, or floats with floats.
enum class Operands : uint8_t { deadlines, ints, floats };

constexpr size_t word_bytes = slots_per_word * sizeof(int32_t);

// Each of these structs gives a bit for each of 64 values at `a`: whether it is greater than its value at `b`.

// Written so that compilers use whatever vectors the target has.
struct Portable {
  template <Operands operands>
  static uint64_t greater(const uint8_t* a, const uint8_t* b) {
    using Value = std::conditional_t<operands == Operands::floats, float, int32_t>;
    constexpr size_t step = operands == Operands::deadlines ? 0 : sizeof(Value);
    uint8_t results[slots_per_word];
    for (size_t index = 0; index < slots_per_word; ++index) {
      results[index] = load<Value>(a + index * sizeof(Value)) > load<Value>(b + index * step);
    }
    // The product gathers the low bit of each byte in its top byte.
    uint64_t bits = 0;
    for (size_t at = 0; at < slots_per_word; at += 8)
      bits |= (load<uint64_t>(results + at) * 0x0102040810204080) >> 56 << at;
    return bits;
  }
};

template <class Kernel, Operands operands>
[[gnu::always_inline]] inline void mark_words(const void* a, const void* b, uint32_t words, uint64_t* marks) {
  for (size_t word = 0; word < words; ++word) {
    const uint8_t* left = static_cast<const uint8_t*>(a) + word * word_bytes;
    const auto* right = static_cast<const uint8_t*>(b);
    if constexpr (operands == Operands::deadlines) {
      marks[word] = ~Kernel::template greater<operands>(left, right);
    } else {
      marks[word] |= ~Kernel::template greater<operands>(left, right + word * word_bytes);
    }
  }
}

template <class Kernel>
void mark_due(const int32_t* due, int32_t now, uint32_t words, uint64_t* marks) {
  mark_words<Kernel, Operands::deadlines>(due, &now, words, marks);
}

template <class Kernel, Operands operands>
void mark_values(const void* a, const void* b, uint32_t words, uint64_t* marks) {
  mark_words<Kernel, operands>(a, b, words, marks);
}

uint32_t list_marks(const uint64_t* marks, uint32_t words, uint32_t first, uint32_t* list) {
  uint32_t count = 0;
  for (uint32_t word = 0; word < words; ++word, first += slots_per_word) {
    for (uint64_t bits = marks[word]; bits != 0; bits &= bits - 1) list[count++] = first + std::countr_zero(bits);
  }
  return count;
}

template <class Kernel>
constexpr Scans scans_of = {mark_due<Kernel>, mark_values<Kernel, Operands::ints>,
                            mark_values<Kernel, Operands::floats>, list_marks};

#ifdef RUSE_X86_VECTORS

struct Sse2 {
  template <Operands operands>
  static __m128i four(const uint8_t* a, const uint8_t* b, size_t at) {
    const auto left = load<__m128i>(a + at);
    if constexpr (operands == Operands::deadlines) return _mm_cmpgt_epi32(left, _mm_set1_epi32(load<int32_t>(b)));
    const auto right = load<__m128i>(b + at);
    if constexpr (operands == Operands::ints) return _mm_cmpgt_epi32(left, right);
    return _mm_castps_si128(_mm_cmpgt_ps(_mm_castsi128_ps(left), _mm_castsi128_ps(right)));
  }

  template <Operands operands>
  static uint64_t greater(const uint8_t* a, const uint8_t* b) {
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < word_bytes; at += 64) {
      const __m128i low = _mm_packs_epi32(four<operands>(a, b, at), four<operands>(a, b, at + 16));
      const __m128i high = _mm_packs_epi32(four<operands>(a, b, at + 32), four<operands>(a, b, at + 48));
      bits |= static_cast<uint64_t>(_mm_movemask_epi8(_mm_packs_epi16(low, high))) << (at / 4);
    }
    return bits;
  }
};

struct Avx2 {
  template <Operands operands>
  [[gnu::target("avx2")]] static __m256i eight(const uint8_t* a, const uint8_t* b, size_t at) {
    const __m256i left = _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(a + at));
    if constexpr (operands == Operands::deadlines) return _mm256_cmpgt_epi32(left, _mm256_set1_epi32(load<int32_t>(b)));
    const __m256i right = _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(b + at));
    if constexpr (operands == Operands::ints) return _mm256_cmpgt_epi32(left, right);
    return _mm256_castps_si256(_mm256_cmp_ps(_mm256_castsi256_ps(left), _mm256_castsi256_ps(right), _CMP_GT_OQ));
  }

  template <Operands operands>
  [[gnu::target("avx2")]] static uint64_t greater(const uint8_t* a, const uint8_t* b) {
    // Packing works on each half of a vector alone, which leaves the groups of four in this order.
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    uint64_t bits = 0;
#pragma GCC unroll 2
    for (size_t at = 0; at < word_bytes; at += 128) {
      const __m256i low = _mm256_packs_epi32(eight<operands>(a, b, at), eight<operands>(a, b, at + 32));
      const __m256i high = _mm256_packs_epi32(eight<operands>(a, b, at + 64), eight<operands>(a, b, at + 96));
      const __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), order);
      bits |= uint64_t{static_cast<uint32_t>(_mm256_movemask_epi8(bytes))} << (at / 4);
    }
    return bits;
  }
};

// A kernel is inlined only into a function with the same target.
[[gnu::target("avx2"), gnu::flatten]] void mark_due_avx2(const int32_t* due, int32_t now, uint32_t words,
                                                         uint64_t* marks) {
  mark_words<Avx2, Operands::deadlines>(due, &now, words, marks);
}

template <Operands operands>
[[gnu::target("avx2"), gnu::flatten]] void mark_values_avx2(const void* a, const void* b, uint32_t words,
                                                            uint64_t* marks) {
  mark_words<Avx2, operands>(a, b, words, marks);
}

// A loop over the marks of a word would end at a place that cannot be predicted. This lists a batch, set or not.
template <uint32_t batch>
[[gnu::target("avx2,bmi,popcnt")]] void list_in_batches(const uint64_t* marks, uint32_t words, uint32_t first,
                                                        uint32_t* list) {
  for (uint32_t word = 0; word < words; ++word, first += slots_per_word) {
    uint64_t bits = marks[word];
    uint32_t* next = std::exchange(list, list + _mm_popcnt_u64(bits));
    if (batch == list_slack && bits == UINT64_MAX) {
      for (uint32_t bit = 0; bit < slots_per_word; ++bit) next[bit] = first + bit;
      continue;
    }
    do {
#pragma GCC unroll 8
      for (uint32_t listed = 0; listed < batch; ++listed, bits &= bits - 1)
        *next++ = first + static_cast<uint32_t>(_tzcnt_u64(bits));
    } while (bits != 0);
  }
}

[[gnu::target("avx2,bmi,popcnt")]] uint32_t list_marks_avx2(const uint64_t* marks, uint32_t words, uint32_t first,
                                                            uint32_t* list) {
  uint32_t count = 0;
  for (uint32_t word = 0; word < words; ++word) count += static_cast<uint32_t>(_mm_popcnt_u64(marks[word]));
  (count < words * 3 ? list_in_batches<list_slack / 2> : list_in_batches<list_slack>)(marks, words, first, list);
  return count;
}

[[gnu::target("xsave")]] bool has_avx2() {
  constexpr unsigned wide_registers_saved = 6;
  unsigned a = 0, b = 0, c = 0, d = 0;
  if (__get_cpuid(1, &a, &b, &c, &d) == 0 || (c & bit_OSXSAVE) == 0) return false;
  if ((_xgetbv(0) & wide_registers_saved) != wide_registers_saved) return false;
  return __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (b & bit_AVX2) != 0 && (b & bit_BMI) != 0;
}

#endif

}  // namespace

Scans best_scans() {
#ifdef RUSE_X86_VECTORS
  if (!has_avx2()) return scans_of<Sse2>;
  return {mark_due_avx2, mark_values_avx2<Operands::ints>, mark_values_avx2<Operands::floats>, list_marks_avx2};
#else
  return scans_of<Portable>;
#endif
}

}  // namespace ruse::vm
