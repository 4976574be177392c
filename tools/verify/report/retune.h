#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/formats/provenance.h"
#include "tools/machines/loader/loader.h"
#include "tools/search/feel/describe.h"

namespace framelock::report {

// Describes a change of keys between a golden and today's run.
struct Retune {
  formats::Provenance before;  // only its model and values
  formats::Provenance now;
  std::filesystem::path file;  // its tuning or game file; empty if no file holds the keys
  std::string tuning;          // the name of a tuning that is in no file

  // Returns nothing unless a key or the model has changed.
  static std::optional<Retune> between(const formats::Provenance& golden,
                                       const machines::Playable& playable);

  // Returns the name of its file or tuning, which is safe to print.
  std::string source() const;

  // Each row has an old and a new value. There are no measures if either game cannot be measured.
  std::vector<search::FeelRow> edited_keys() const;
  std::vector<search::FeelRow> measures() const;

  bool operator==(const Retune&) const = default;
};

}  // namespace framelock::report
