// An image is a compiled program as bytes: a header, and then each table, packed as packing.h says.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "vm/core/bytes.h"
#include "vm/format/tables.h"
#include "vm/format/view.h"

namespace ruse::vm {

static_assert(std::endian::native == std::endian::little, "images and agents are little-endian");

inline constexpr uint32_t image_magic = 0x43425552;  // "RUBC"
inline constexpr uint32_t image_version = 2;
inline constexpr uint32_t image_alignment = 8;
inline constexpr uint32_t max_image_size = 1U << 30;  // of the file, and of its tables in memory
inline constexpr uint32_t max_registers = 65535;      // of one function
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

// The tables of the code.
#define RUSE_CODE_TABLES(X)       \
  X(FunctionInfo, functions)      \
  X(EntryInfo, entries)           \
  X(RegisterType, register_types) \
  X(CodePosition, code_positions) \
  X(uint8_t, code)

// Every table, in the order of the file.
#define RUSE_FILE_TABLES(X) RUSE_VERSION_1_TABLES(X) RUSE_CODE_TABLES(X) RUSE_VERSION_2_TABLES(X)

enum class Table : uint8_t {
#define RUSE_ENUMERATOR(Row, name) name,
  RUSE_FILE_TABLES(RUSE_ENUMERATOR)
#undef RUSE_ENUMERATOR
};

inline constexpr uint8_t row_sizes[] = {
#define RUSE_ROW_SIZE(Row, name) sizeof(Row),
    RUSE_FILE_TABLES(RUSE_ROW_SIZE)
#undef RUSE_ROW_SIZE
};
inline constexpr uint32_t table_count = sizeof row_sizes;
constexpr uint32_t row_size(Table table) { return row_sizes[static_cast<uint32_t>(table)]; }

// A ProgramInfo follows it, and then the number of rows of each table.
struct ImageHeader {
  uint32_t magic = image_magic;
  uint32_t version = image_version;
  uint64_t checksum = 0;  // of all that follows it
  uint32_t size = 0;
  uint32_t working_size = 0;
};
static_assert(std::has_unique_object_representations_v<ImageHeader>, "padding would make images differ");
inline constexpr size_t checksum_start = offsetof(ImageHeader, size);
inline constexpr size_t row_counts_start = sizeof(ImageHeader) + sizeof(ProgramInfo);
inline constexpr size_t image_header_size = row_counts_start + table_count * sizeof(uint32_t);

template <template <class> class Array>
struct CodeTables {
#define RUSE_TABLE_MEMBER(Row, name) Array<Row> name;
  RUSE_CODE_TABLES(RUSE_TABLE_MEMBER)
#undef RUSE_TABLE_MEMBER
  uint32_t working_size = 0;  // the bytes that Context::registers must point to, aligned to 8
};

// A view of a program's tables, which must outlive it. It owns nothing, and threads may share it.
struct Image : CodeTables<View> {
  // For code that treats all tables alike. The count is of rows, and not of bytes.
  [[nodiscard]] View<uint8_t> rows_of(Table table) const;
  void set_rows(Table table, View<uint8_t> rows);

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

// These two load untrusted bytes. The first checks the header and the checksum, and gives the memory that the tables
// need, which is at most 32 times the size of the file.
[[nodiscard]] bool measure_image(const uint8_t* bytes, size_t size, uint32_t& memory_size, ImageError& error);
// The second unpacks them there, which must be aligned to image_alignment, and checks every rule in docs/bytecode.md.
// If it returns true, every index, range and offset in `image` can be trusted, and its code is safe to run on any
// agent's bytes.
[[nodiscard]] bool open_image(const uint8_t* bytes, uint8_t* memory, const WorkingAllocator& allocator, Image& image,
                              ImageError& error);

// What a file's header gives as its checksum, without a check; or 0, if it has no header.
inline uint64_t stated_checksum(View<uint8_t> file) {
  return file.size() >= sizeof(ImageHeader) ? load<ImageHeader>(file.data()).checksum : 0;
}

// The most bytes that `write_image` can need; or 0, if the tables are over max_image_size.
size_t room_to_write(const Image& image);
// Gives the size of the file. It verifies nothing.
size_t write_image(const Image& image, uint8_t* bytes);
// For one who has packed the tables after `image_header_size` bytes already, up to `size`.
void write_header(const Image& image, uint8_t* bytes, size_t size);

// The row of `code_positions` for the instruction that covers this offset in the code.
uint32_t find_code_position(const Image& image, uint32_t offset);
inline uint32_t position_of_code(const Image& image, uint32_t offset) {
  return image.code_positions[find_code_position(image, offset)].position;
}

}  // namespace ruse::vm
