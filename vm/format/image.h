// An image is a compiled program as bytes: a header, and then each table, starting at a multiple of 8.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "vm/format/tables.h"
#include "vm/format/view.h"

namespace ruse::vm {

static_assert(std::endian::native == std::endian::little, "images and agents are little-endian");

inline constexpr uint32_t image_magic = 0x43425552;  // "RUBC"
inline constexpr uint32_t image_version = 2;
inline constexpr uint32_t image_alignment = 8;
inline constexpr uint32_t max_image_size = 1U << 30;
inline constexpr uint32_t max_registers = 65535;  // of one function
inline constexpr uint32_t max_parameters = 1024;
inline constexpr uint32_t max_working_size = 256U << 20;

// The runtime walks types and nodes by recursion. These bound how deep it goes, and how much it meets in one walk.
inline constexpr uint32_t max_type_depth = 512;
inline constexpr uint32_t max_node_depth = 2048;
inline constexpr uint32_t max_walk_length = 1U << 26;

// Of the interpreter's working memory, a call takes a record and its registers; a call to cleanup takes two records.
inline constexpr uint32_t register_size = 8;
inline constexpr uint32_t call_record_size = 32;

enum class RegisterType : uint8_t { none, i32, i64, f32 };

// Functions lie in the code in order, without gaps.
struct FunctionInfo {
  uint32_t name = 0, position = 0;
  Range code;
  Range registers;  // of register_types; the parameters are the first
  uint32_t parameter_count = 0;
  uint32_t result = 0;  // a RegisterType
  uint32_t frame_size = 0, scratch_size = 0;
  uint32_t frame_start = 0;      // it writes nothing before this, which keeps it off the agent's header
  uint32_t frame_alignment = 1;  // that its base needs, for the values that it shows to the game
  uint32_t work = 0;             // what a call of it pays for; see work.h
};

struct EntryInfo {
  uint32_t function = 0;
};

struct AgentEntries {
  uint32_t rows[6];
};
constexpr AgentEntries entries_of(const AgentInfo& agent) {
  return {{agent.initialise_entry, agent.start_entry, agent.sweep_entry, agent.event_entry, agent.walk_entry,
           agent.abort_entry}};
}

// The code from `offset` up to the next row's comes from `position`.
struct CodePosition {
  uint32_t offset = 0, position = 0;
};

// The tables of the code. In an image they lie between the tables of version 1 and those of version 2.
#define RUSE_CODE_TABLES(X)       \
  X(FunctionInfo, functions)      \
  X(EntryInfo, entries)           \
  X(RegisterType, register_types) \
  X(CodePosition, code_positions) \
  X(uint8_t, code)

struct ImageHeader {
  uint32_t magic = image_magic;
  uint32_t version = image_version;
  uint64_t checksum = 0;  // of all that follows it
  uint32_t size = 0;
  uint32_t working_size = 0;
  ProgramInfo program;
#define RUSE_ROW_COUNT(Row, name) uint32_t name = 0;
  RUSE_VERSION_1_TABLES(RUSE_ROW_COUNT)
  RUSE_CODE_TABLES(RUSE_ROW_COUNT)
};
// From version 2 on, this follows the header. The tables that it counts are empty in an image of version 1.
struct ImageHeaderExtension {
  RUSE_VERSION_2_TABLES(RUSE_ROW_COUNT)
#undef RUSE_ROW_COUNT
};
static_assert(std::has_unique_object_representations_v<ImageHeader>, "padding would make images differ");
inline constexpr size_t checksum_start = offsetof(ImageHeader, size);

template <template <class> class Array>
struct CodeTables {
#define RUSE_TABLE_MEMBER(Row, name) Array<Row> name;
  RUSE_CODE_TABLES(RUSE_TABLE_MEMBER)
#undef RUSE_TABLE_MEMBER
  uint32_t working_size = 0;  // the bytes that Context::registers must point to, aligned to 8
};

// A view of an image's bytes, which must outlive it. It owns nothing, and threads may share it.
struct Image : CodeTables<View> {
  Tables<View> tables;
  uint64_t checksum = 0;
  uint32_t version = image_version;
};

// Where the verifier gets memory, aligned to 8. It gives all of it back before it returns.
struct WorkingAllocator {
  void* user;
  void* (*allocate)(void* user, size_t size);  // null if there is none
  void (*release)(void* user, void* block, size_t size);
};

struct ImageError {
  enum class Kind : uint8_t { not_an_image, other_version, damaged, invalid, out_of_memory };
  Kind kind{};
  char message[200] = {};
};

// Checks untrusted bytes, aligned to image_alignment, by every rule in docs/bytecode.md. If it returns true, every
// index, range and offset in `image` can be trusted, and its code is safe to run on any agent's bytes.
[[nodiscard]] bool open_image(const uint8_t* bytes, size_t size, const WorkingAllocator& allocator, Image& image,
                              ImageError& error);

// The row of `positions` for the instruction that covers this offset in the code.
uint32_t position_of_code(const Image& image, uint32_t offset);

}  // namespace ruse::vm
