// Takes typed values out of JSON. A wrong one is reported and read as nothing, so one pass finds every problem.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ruse.h"
#include "ruse/arena/geometry.h"
#include "ruse/arena/json.h"

namespace ruse::arena {

struct Range {
  double least;
  double most;
};

// "`a`, `b` and `c`"
std::string listed(const std::vector<std::string>& names);
// With no needless digits: "2", "0.25".
std::string number_text(double number);

class Reader {
 public:
  explicit Reader(std::vector<Problem>& problems) : problems_(problems), known_(problems.size()) {}

  void report(Place place, std::string message, std::string help = {});
  bool failed() const { return problems_.size() > known_; }

  // `wanted` completes "expected ...".
  bool expect(const Json& value, Json::Kind kind, std::string_view wanted);

  std::optional<bool> boolean(const Json& value);
  std::optional<float> number(const Json& value, Range range);
  std::optional<int32_t> whole_number(const Json& value, Range range);
  std::optional<ruse_time> seconds(const Json& value);
  std::optional<std::string> name(const Json& value);
  std::optional<Point> point(const Json& value);
  // A list of exactly so many; `shape` shows it, as "[x, y]". Empty if it is anything else.
  std::span<const Json> tuple(const Json& value, size_t count, std::string_view shape);
  // These take null, for a field that was left out.
  std::span<const Json> list(const Json* value, size_t most);
  std::span<const Json> members(const Json* value, size_t most);

 private:
  bool in_range(const Json& value, Range range);
  std::span<const Json> at_most(const Json& value, size_t most);

  std::vector<Problem>& problems_;
  size_t known_;
};

// The fields of one object. A field that is left out keeps its value. When this goes out of scope, it reports the
// fields that nobody asked for.
class Fields {
 public:
  // `subject` is what the object describes, such as "an agent".
  Fields(Reader& reader, const Json& object, std::string subject);
  ~Fields();
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;

  const Json* find(const char* key);
  const Json* require(const char* key);

  void read(const char* key, bool& value);
  void read(const char* key, float& value, Range range);
  void read(const char* key, std::string& value);
  void read_seconds(const char* key, ruse_time& value);

 private:
  Reader& reader_;
  const Json& object_;
  std::string subject_;
  std::vector<std::string> asked_;
  bool valid_;
};

}  // namespace ruse::arena
