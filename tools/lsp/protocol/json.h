// The protocol's basic structures.
#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>

#include "tools/lsp/workspace/text.h"

namespace ruse::lsp {

using Json = nlohmann::json;
using Field = std::pair<const char*, Json>;

// Json's own braces guess between an object and an array.
Json object(std::initializer_list<Field> fields);

// What lies at a path of keys, or null.
const Json& find(const Json& json, std::initializer_list<const char*> path);
// Whether a list has this string.
bool holds(const Json& list, const char* item);

void to_json(Json& json, const Position& position);
void to_json(Json& json, const Range& range);
void to_json(Json& json, const Location& location);
void to_json(Json& json, const TextEdit& edit);
void from_json(const Json& json, Position& position);
void from_json(const Json& json, Range& range);
void from_json(const Json& json, TextEdit& edit);

}  // namespace ruse::lsp
