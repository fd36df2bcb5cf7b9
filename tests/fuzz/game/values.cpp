#include "tests/fuzz/game/values.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace ruse::fuzz {
namespace {

constexpr uint32_t largest_value = 4096;

struct Filler {
  const ruse_program* program;
  std::span<const ruse_entity> entities;
  Dice dice;
  int parts_left = 256;

  template <class Value>
  static void put(uint8_t* at, Value value) {
    std::memcpy(at, &value, sizeof value);
  }

  [[nodiscard]] ruse_type_info describe(ruse_type type) const {
    ruse_type_info info{};
    ruse_type_describe(program, type, &info);
    return info;
  }

  // Small values, so that comparisons go both ways and meet their bounds exactly.
  float real() {
    using Limits = std::numeric_limits<float>;
    if (dice.one_in(30)) return dice.pick({Limits::quiet_NaN(), Limits::infinity(), -0.0F, Limits::lowest()});
    return static_cast<float>(dice.between(-2, 8)) / 2;
  }

  void fill_container(const ruse_type_info& info, uint8_t* at) {
    const uint32_t count = dice.below(std::min(info.capacity, info.kind == RUSE_TYPE_MAP ? 1U : 4U) + 1);
    put(at, count);
    if (info.kind == RUSE_TYPE_MAP && count != 0) fill(info.key, at + info.key_offset);
    for (uint32_t i = 0; i < count; ++i) fill(info.element, at + info.element_offset + i * describe(info.element).size);
  }

  void fill(ruse_type type, uint8_t* at) {
    if (--parts_left < 0) return;
    const ruse_type_info info = describe(type);
    ruse_member_info member;
    switch (info.kind) {
      case RUSE_TYPE_BOOL: return put(at, dice.one_in(2));
      case RUSE_TYPE_INT: return put(at, dice.one_in(30) ? dice.pick({INT32_MIN, INT32_MAX}) : dice.between(-1, 4));
      case RUSE_TYPE_FLOAT: return put(at, real());
      case RUSE_TYPE_TIME: return put(at, dice.between(0, 6) * 100 * RUSE_MILLISECOND);
      case RUSE_TYPE_VEC3: return put(at, ruse_vec3{real(), real(), real()});
      case RUSE_TYPE_STRING: return;
      case RUSE_TYPE_ENTITY: return put(at, entities.empty() ? RUSE_NO_ENTITY : dice.pick(entities));
      case RUSE_TYPE_OPTIONAL:
        if (dice.one_in(4)) return;
        if (describe(info.element).kind != RUSE_TYPE_ENTITY) put(at + info.element_offset, true);
        return fill(info.element, at);
      case RUSE_TYPE_ENUM:
        ruse_member_describe(program, type, dice.below(info.member_count), &member);
        return put(at, member.value);
      case RUSE_TYPE_STRUCT:
        for (uint32_t i = 0; ruse_member_describe(program, type, i, &member); ++i)
          fill(member.type, at + member.offset);
        return;
      case RUSE_TYPE_LIST:
      case RUSE_TYPE_MAP: return fill_container(info, at);
    }
  }
};

}  // namespace

std::vector<uint8_t> random_value(const ruse_program* program, ruse_type type, std::span<const ruse_entity> entities,
                                  Dice dice) {
  Filler filler{program, entities, dice};
  const uint32_t size = filler.describe(type).size;
  if (size == 0 || size > largest_value) return {};
  std::vector<uint8_t> bytes(size);
  filler.fill(type, bytes.data());
  return bytes;
}

std::string show_value(const ruse_world* world, ruse_type type, const void* value) {
  char text[256] = "";
  ruse_value_format(world, type, value, text, sizeof text);
  return text;
}

}  // namespace ruse::fuzz
