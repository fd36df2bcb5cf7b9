// Short names, private names and renames.
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

bool verify_short_name(Verification& v, const ShortName& row) {
  RUSE_REQUIRE(v, row.kind <= NameKind::member, "no such kind");
  RUSE_REQUIRE(v, v.is_string(row.name) && v.is_string(row.text), "no such string");
  if (&row == v.tables.short_names.begin()) return true;
  const ShortName& previous = (&row)[-1];
  RUSE_REQUIRE(v, previous.name < row.name || (previous.name == row.name && previous.kind < row.kind),
               "it is out of order");
  return true;
}

bool verify_private_name(Verification& v, const PrivateName& row) {
  RUSE_REQUIRE(v, row.kind <= NameKind::member, "no such kind");
  RUSE_REQUIRE(v, v.is_string(row.name), "no such string");
  return true;
}

bool verify_rename(Verification& v, const RenameInfo& row) {
  RUSE_REQUIRE(v, row.kind <= NameKind::member, "no such kind");
  RUSE_REQUIRE(v, v.is_string(row.owner) && v.is_string(row.before) && v.is_string(row.after), "no such string");
  return true;
}

}  // namespace

bool verify_naming(Verification& v) {
  return v.each("short name", v.tables.short_names, verify_short_name) &&
         v.each("private name", v.tables.private_names, verify_private_name) &&
         v.each("rename", v.tables.renames, verify_rename);
}

}  // namespace ruse::vm
