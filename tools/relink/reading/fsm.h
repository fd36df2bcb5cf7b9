// One state machine in the game's own terms, with its base and its patches applied.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/relink/reading/fields.h"

namespace ruse::relink {

// It stands between two conditions.
struct Operator {
  bool is_and = true;
  int32_t priority = 0;
};

enum class Destination : uint8_t { node, end, fail };

struct Edge {
  const Value* entry = nullptr;
  Destination destination = Destination::node;
  Guid target = 0;
  std::vector<Guid> conditions;
  std::vector<Operator> operators;  // one fewer
  Remarks remarks;
};

// Its class is its entry's key.
struct Component {
  const Value* entry = nullptr;
  Guid guid = 0;
  Guid parent = 0;
  bool is_condition = false;  // an edge names it
  bool removed = false;       // by a patch
};

// How one file names another.
struct FileName {
  std::string folder;
  std::string name;
  Place place;
};

struct Fsm;

struct Node {
  const Value* entry = nullptr;
  Guid guid = 0;
  int32_t layer = 0;
  std::optional<int32_t> child_layer;
  std::optional<FileName> call;
  const Fsm* callee = nullptr;  // if the file that it calls was found
  std::vector<Edge> edges;
  std::vector<const Component*> actions;
  Remarks remarks;
};

struct Layer {
  std::vector<Node*> nodes;  // the first is its root
  std::vector<Edge> overrides;
};

struct Fsm {
  std::string path;
  const Fsm* base = nullptr;  // as it is without these patches, once the bases are loaded
  std::deque<Node> nodes;     // the first is the machine's root; there may be none
  std::map<Guid, Node*> node_by_guid;
  std::map<int32_t, Layer> layers;
  std::deque<Component> components;
  std::map<Guid, Component*> component_by_guid;
  Remarks remarks;
};

// The base that a file names, if it does.
std::optional<FileName> base_of(const Value& document, Report& report);
// Adds a file to the machine, which holds the file's base or else nothing. It keeps pointers into the document.
void add_document(Fsm& fsm, const Value& document, Report& report);
// Notes which components the edges name.
void mark_conditions(Fsm& fsm);
// Gives the nodes their actions, and drops what is named but does not exist.
void complete(Fsm& fsm, Report& report);

}  // namespace ruse::relink
