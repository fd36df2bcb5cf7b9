// The protocol's numbers for the icons of symbols and completions.
#pragma once

#include "compiler/check/index.h"

namespace ruse::lsp {

struct Icon {
  int symbol;
  int completion;
};

inline constexpr Icon module_icon{2, 9}, class_icon{5, 7}, method_icon{6, 2}, property_icon{7, 10}, field_icon{8, 5},
    enum_icon{10, 13}, function_icon{12, 3}, variable_icon{13, 6}, constant_icon{14, 21}, keyword_icon{20, 14},
    member_icon{22, 20}, struct_icon{23, 22}, event_icon{24, 23};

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
