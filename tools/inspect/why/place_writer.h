#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/observe/build.h"

namespace framelock::inspect {

// Writes places in a build's sources as lines that are safe to print. Each has its source's text,
// if that can be trusted.
class PlaceWriter {
 public:
  explicit PlaceWriter(const observe::Build& build) : build_(build) {}

  std::string line(std::string_view start, const symbols::SourceLine& place);
  // `pcs` has an instruction, and then the calls that led to it.
  std::string stack(std::string_view indent, std::span<const std::uint32_t> pcs);

  // Says why some sources had no text.
  std::string notes() const;

 private:
  std::vector<symbols::SourceLine> places_of(std::span<const std::uint32_t> pcs) const;

  const observe::Build& build_;
  std::map<std::string, observe::SourceTree::Text> texts_;
};

}  // namespace framelock::inspect
