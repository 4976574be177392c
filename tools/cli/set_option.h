#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/cli/command.h"
#include "tools/formats/key.h"

namespace framelock::cli {

// --set, for every command that loads a tuning.
class SetOption {
 public:
  Option option();

  // Throws if one is malformed or out of range.
  std::vector<formats::Override> overrides() const;

  // Warns of each that names none of the models in use, and so did nothing.
  void warn_if_unused(std::span<const std::uint32_t> model_indices) const;
  void warn_if_unused(const sim::Tuning& tuning) const { warn_if_unused({&tuning.model_index, 1}); }

 private:
  std::vector<std::string> texts_;
};

}  // namespace framelock::cli
