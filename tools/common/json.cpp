#include "tools/common/json.h"

#include <fmt/format.h>

#include <cmath>

namespace ruse::tools {

std::string json_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string json_line(const Json& value) {
  // With an indent of 0, the library puts each item on a line of its own. A string never holds a bare newline.
  std::string text = value.dump(0, ' ', false, Json::error_handler_t::replace);
  for (size_t at = 0; (at = text.find(",\n", at)) != std::string::npos;) text[++at] = ' ';
  std::erase(text, '\n');
  return text;
}

Json json_from(const json::Value& value) {
  switch (value.kind) {
    case json::Value::Kind::boolean: return value.boolean;
    case json::Value::Kind::number: return json_number(value.number, 15);
    case json::Value::Kind::text: return value.text;
    case json::Value::Kind::list:
    case json::Value::Kind::object: break;
    default: return nullptr;
  }
  Json container = value.kind == json::Value::Kind::list ? Json::array() : Json::object();
  for (const json::Value& item : value.items)
    (container.is_array() ? container.emplace_back() : container[item.key]) = json_from(item);
  return container;
}

Json json_number(double value, int digits) {
  return std::isfinite(value) ? Json::parse(fmt::format("{:.{}g}", value, digits)) : Json();
}

Json json_number(float value) { return std::isfinite(value) ? Json::parse(fmt::format("{}", value)) : Json(); }

}  // namespace ruse::tools
