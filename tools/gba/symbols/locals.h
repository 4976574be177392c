#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/gba/symbols/place.h"
#include "tools/gba/symbols/variables.h"

namespace framelock::symbols {

// Decides where a local of C or C++ can be read, and whether that can be trusted.
class Locals {
 public:
  using Stretches = std::vector<LocalPlaces::Stretch>;

  explicit Locals(const ElfImage& image) : image_(image) {}

  // Returns nothing unless these bytes can be found wherever the variable is alive.
  std::optional<Stretches> stretches(const Variable& variable, ByteSpan bytes);

  // Explains why a local cannot be read, and gives the line that makes a global pointer to it.
  static std::string refusal(const Variable& variable);

 private:
  struct Call {
    std::uint32_t pc = 0;  // its last byte
    int line = 0;          // in the enclosing function's own source
  };

  const std::vector<Call>& calls_in(const Instance& instance);
  std::vector<CodeRange> live_ranges(const Instance& instance);
  bool add_stretches(const Instance& instance, ByteSpan bytes, Stretches& stretches);

  const ElfImage& image_;
  std::unordered_map<const void*, std::vector<Call>> calls_;
};

}  // namespace framelock::symbols
