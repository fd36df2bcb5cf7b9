#include "tools/lsp/protocol/json.h"

#include <algorithm>

namespace ruse::lsp {

Json object(std::initializer_list<Field> fields) {
  Json json = Json::object();
  for (const Field& field : fields) json[field.first] = field.second;
  return json;
}

const Json& find(const Json& json, std::initializer_list<const char*> path) {
  static const Json nothing;
  const Json* place = &json;
  for (const char* key : path) {
    const auto child = place->find(key);
    if (child == place->end()) return nothing;
    place = &*child;
  }
  return *place;
}

bool holds(const Json& list, const char* item) { return std::find(list.begin(), list.end(), item) != list.end(); }

void to_json(Json& json, const Position& position) {
  json["line"] = position.line;
  json["character"] = position.character;
}

void to_json(Json& json, const Range& range) {
  json["start"] = range.start;
  json["end"] = range.end;
}

void to_json(Json& json, const Location& location) {
  json["uri"] = location.uri;
  json["range"] = location.range;
}

void to_json(Json& json, const TextEdit& edit) {
  json["range"] = edit.range;
  json["newText"] = edit.text;
}

void from_json(const Json& json, Position& position) {
  const auto count = [&](const char* key) {
    return static_cast<uint32_t>(std::clamp<double>(json.at(key).get<double>(), 0, INT32_MAX));
  };
  position = {count("line"), count("character")};
}

void from_json(const Json& json, Range& range) {
  range = {json.at("start").get<Position>(), json.at("end").get<Position>()};
}

void from_json(const Json& json, TextEdit& edit) {
  edit = {json.at("range").get<Range>(), json.at("newText").get<std::string>()};
}

}  // namespace ruse::lsp
