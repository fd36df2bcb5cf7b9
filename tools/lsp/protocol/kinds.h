// The protocol's numbers for the icons of symbols and completions.
#pragma once

#include "compiler/check/index.h"
#include "tools/lsp/protocol/abilities.h"

namespace ruse::lsp {

struct Icon {
  Kind symbol;
  Kind completion;
};

inline constexpr Icon module_icon{{2}, {9}};
inline constexpr Icon class_icon{{5}, {7}};
inline constexpr Icon method_icon{{6}, {2}};
inline constexpr Icon property_icon{{7}, {10}};
inline constexpr Icon field_icon{{8}, {5}};
inline constexpr Icon enum_icon{{10}, {13}};
inline constexpr Icon function_icon{{12}, {3}};
inline constexpr Icon variable_icon{{13}, {6}};
inline constexpr Icon keyword_icon{{}, {14}};  // never a symbol
// To an editor that lacks them, these are constants, values and classes.
inline constexpr Icon constant_icon{{14}, {21, 12}};
inline constexpr Icon member_icon{{22, 14}, {20, 12}};
inline constexpr Icon struct_icon{{23, 5}, {22, 7}};
inline constexpr Icon event_icon{{24, 5}, {23, 7}};

constexpr Icon icon_of(check::DefinitionKind kind) {
  switch (kind) {
    using enum check::DefinitionKind;
    case module: return module_icon;
    case constant: return constant_icon;
    case enumeration: return enum_icon;
    case enum_member:
    case state: return member_icon;
    case structure: return struct_icon;
    case field: return field_icon;
    case key:
    case sense: return property_icon;
    case event: return event_icon;
    case function:
    case test: return function_icon;
    case action:
    case goal:
    case machine:
    case controller:
    case table:
    case subtree: return method_icon;
    case agent: return class_icon;
    case parameter:
    case variable: break;
  }
  return variable_icon;
}

constexpr Icon icon_of(const check::BuiltIn& built_in) {
  if (built_in.kind == check::BuiltIn::Kind::type) return struct_icon;
  return built_in.signature.find('(') == std::string_view::npos ? variable_icon : function_icon;
}

}  // namespace ruse::lsp
