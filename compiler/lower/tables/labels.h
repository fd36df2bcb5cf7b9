// Labels tell a patch which clause or step is which, since these have no names. See vm::Label.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/lower/tables/catalogue.h"
#include "compiler/model/model.h"

namespace ruse::lower {

// Each gives a new row of `labels`.
uint32_t label_of(Catalogue& catalogue, const model::Clause& clause);
// For one of several fields that a clause has.
uint32_t label_of(Catalogue& catalogue, const model::Clause& clause, std::string_view field);
uint32_t label_of(Catalogue& catalogue, const model::Step& step);
// For one of the fields that an `update` has.
uint32_t label_of(Catalogue& catalogue, const model::Update& update, std::string_view field);
// For an arm of a body; see vm::ArmShape. `step` is the text of an option that is no block.
uint32_t label_of_arm(Catalogue& catalogue, std::string_view head, const model::Block& block, std::string_view step);

// What stands before an argument in the step's text: "reach: " or "". Nothing if it is a default, and so not there.
std::optional<std::string> label_as_written(const model::Step& step, uint32_t index, const model::Expression& value);

}  // namespace ruse::lower
