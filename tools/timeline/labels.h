// What a running behaviour is called in the timeline.
#pragma once

#include <map>
#include <string>

#include "tools/simulation/simulation.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

// With the value of every argument: "Attack(3002, .single, 3.0)". Both give the same text for the same frame.
std::string label_of_frame(const Simulation& simulation, const ruse_node& node);
std::string label_of_start(const Simulation& simulation, const Observer::Trace& start);

// As its caller wrote it, with values in place of what is not constant: "Attack(overhead)".
std::string label_as_written(const Simulation& simulation, const Observer::Trace& start, const vm::TraceInfo& call);

// The option that a turn of a loop offers, with the values of its arguments: "Satisfy(.hunger)". Where those do not
// show the loop's variables, they follow: "Take(offers[i]) with i = 2".
std::string label_of_offer(const Simulation& simulation, const vm::TraceInfo& offer, const uint8_t* values);

// Tells apart the options of one choice that read the same: the second "Take(3)" becomes "Take(3) #2".
class Namesakes {
 public:
  std::string numbered(const std::string& label);

 private:
  std::map<std::string, uint32_t> counts_;
};

// Whether an action of the standard library, at `caller`, hands its work to a node of its own module, as `Attack` does
// to `Animate`. The timeline leaves such steps out.
bool is_library_detail(const Tables& tables, uint32_t caller, uint32_t node);

}  // namespace ruse::tools
