// A value on its way from one world to another that has the same entities, but numbers its strings differently.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/simulation/values.h"

namespace ruse::tools {

struct Parcel {
  std::vector<uint8_t> bytes;  // with zeros for the strings
  std::vector<std::string> strings;

  friend bool operator==(const Parcel&, const Parcel&) = default;
};

// Without one of these, entities stay as they are.
using EntityMap = std::function<ruse_entity(ruse_entity)>;

Parcel make_parcel(const ruse_world* world, ruse_type type, const void* value, const EntityMap& map = {});
// The type must be laid out as the one that the parcel was made with. Throws a Failure.
std::vector<uint8_t> open_parcel(ruse_world* world, ruse_type type, const Parcel& parcel, const EntityMap& map = {});

// A call of one of the game's queries.
struct Query {
  ruse_entity agent = RUSE_NO_ENTITY;
  std::string binding;
  Parcel arguments;

  friend bool operator==(const Query&, const Query&) = default;
};

// Nothing unless a binding with this name is for a query of the program.
std::optional<ruse_extern_info> query_bound_as(const ruse_program* program, const char* binding);

}  // namespace ruse::tools
