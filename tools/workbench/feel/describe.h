#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/tuning.h"
#include "tools/workbench/feel/fit.h"

namespace framelock::workbench {

// One key or measure, with a value for each of the tunings that are compared.
struct FeelRow {
  std::string_view name;
  std::vector<std::string> values;
  std::string unit;
  bool differs = false;
};

std::vector<FeelRow> key_rows(std::span<const sim::Tuning> tunings);
std::vector<FeelRow> measure_rows(std::span<const sim::Tuning> tunings);

// One tuning, or two side by side.
std::string feel_table(std::span<const formats::NamedTuning> tunings);
std::string feel_json(std::span<const formats::NamedTuning> tunings);

// The fitted tuning as TOML, under comments that say what changed and what it achieves.
std::string fit_toml(const sim::Tuning& start, const sim::Tuning& fitted,
                     std::span<const Want> wants);

// A sentence for each want that `fitted` is well short of.
std::vector<std::string> fit_warnings(const sim::Tuning& fitted, std::span<const Want> wants);

}  // namespace framelock::workbench
