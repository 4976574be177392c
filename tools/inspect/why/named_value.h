#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/formats/column.h"
#include "tools/gba/symbols/watch.h"
#include "tools/observe/build.h"

namespace framelock::inspect {

// One number in a game's memory, with the name and the form in which it is shown.
struct NamedValue {
  std::string text(std::optional<std::int64_t> raw) const {
    return raw ? column.text(column.value_of(*raw)) : "-";
  }

  std::string name;
  symbols::Watch watch;
  formats::Column column;
};

// A name is a column, the start of some columns' names as `hero` is of `hero.vx`, or a variable's
// path. With no names it returns every column that is in memory. Throws InputError.
std::vector<NamedValue> find_values(const observe::Build& build, const formats::Columns& columns,
                                    std::span<const std::string> names);

std::vector<const symbols::Watch*> watches_of(std::span<const NamedValue> values);

}  // namespace framelock::inspect
