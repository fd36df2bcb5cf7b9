// Hover and signature help.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lsp/features/cursor.h"

namespace ruse::lsp {

struct Description {
  std::string signature;
  std::string doc;
};

Description describe(const Meaning& meaning);
// A variant is written out.
Description describe_in_full(const Analysis& analysis, const check::Definition& definition);

struct Hover {
  Description description;
  Range range;
};

std::optional<Hover> hover(const Cursor& cursor);

struct SignatureHelp {
  Description description;
  std::vector<std::string_view> parameters() const;  // as parts of the signature
  uint32_t active_parameter = 0;
};

std::optional<SignatureHelp> signature_help(const Cursor& cursor);

}  // namespace ruse::lsp
