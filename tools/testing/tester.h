// Runs a test's code, and does what its statements ask for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/simulation/problem.h"
#include "tools/simulation/simulation.h"
#include "tools/simulation/values.h"
#include "tools/testing/odds.h"

namespace ruse::tools {

// It must be among the observers of the simulation that it runs in.
class Tester : public Observer {
 public:
  // Gives what failed: the statement that stopped the test, and each fault that it never asked about.
  std::vector<Problem> run(Simulation& simulation, uint32_t test);

 protected:
  // The fields of a step's values, in the order that vm::TestStepKind gives.
  class Values {
   public:
    Values(const Tables& tables, const vm::TestStepInfo& step, uint8_t* bytes)
        : tables_(tables), fields_(tables.fields[tables.types[step.values_type].fields]), bytes_(bytes) {}

    uint8_t* operator[](uint32_t field) const { return bytes_ + fields_[field].offset; }
    const vm::TypeInfo& type(uint32_t field) const { return tables_.types[fields_[field].type]; }
    ruse_type type_row(uint32_t field) const { return fields_[field].type; }
    uint32_t size() const { return fields_.size(); }
    ruse_entity entity() const { return load_value<ruse_entity>((*this)[0]); }
    const uint8_t* all() const { return bytes_; }
    template <class T>
    void answer(T value) const {
      std::memcpy((*this)[fields_.size() - 1], &value, sizeof value);
    }

   private:
    const Tables& tables_;
    vm::View<vm::FieldInfo> fields_;
    uint8_t* bytes_;
  };

  // These throw a Failure to stop the test.
  virtual void carry_out(Simulation& simulation, const vm::TestStepInfo& step, const Values& values);
  virtual void advance(Simulation& simulation, uint64_t ticks);

  void on_fault(Simulation& simulation, const ruse_fault& fault) override;
  void on_trace(Simulation& simulation, const Trace& trace) override;
  void after_reload(Simulation& simulation) override;

 private:
  struct AgentFault {
    ruse_entity agent;
    Problem problem;
  };

  struct LatestIs {
    uint32_t step = vm::no_index;
    ruse_entity agent = RUSE_NO_ENTITY;
  };

  bool has_asked_within(const Tables& tables, uint32_t step) const;
  static bool serve(void* user, uint32_t step, uint8_t* values);
  bool ask_if_faulted(Simulation& simulation, ruse_entity agent);

  Simulation* simulation_ = nullptr;
  OddsBook odds_;
  LatestIs latest_is_;
  std::vector<AgentFault> unasked_faults_;
  std::vector<Problem> problems_;
};

}  // namespace ruse::tools
