// The tables about names: see vm/format/naming.h.
#pragma once

#include "compiler/lower/tables/catalogue.h"
#include "compiler/model/model.h"

namespace ruse::lower {

void describe_names(const model::Program& program, const std::vector<model::GameName>& names, Catalogue& catalogue);

}  // namespace ruse::lower
