#pragma once

#include <string>
#include <vector>

#include "tools/play/environment.h"

namespace framelock::testing {

// A session's surroundings in memory. Time passes only when the test moves `clock`.
struct FakeEnvironment : play::Environment {
  explicit FakeEnvironment(const protocol::Time& its_clock) : clock(its_clock) {}

  protocol::Time now() const override { return clock; }
  protocol::Time cpu_time() const override { return {}; }
  sim::Pads take_pads() override { return held; }
  void tell(std::string_view line) override { lines.append(line) += '\n'; }
  void report(std::string_view line) override { tell(line); }

  void store_replay(play::Take take, Copy copy) override {
    (copy == Copy::final ? takes : drafts).push_back(std::move(take));
  }

  void store_save(std::string save, Copy copy) override {
    if (copy == Copy::final) saves.push_back(std::move(save));
  }

  const protocol::Time& clock;
  sim::Pads held{};
  std::string lines;
  std::vector<play::Take> drafts;
  std::vector<play::Take> takes;
  std::vector<std::string> saves;
};

}  // namespace framelock::testing
