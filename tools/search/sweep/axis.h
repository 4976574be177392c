#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tools/formats/key.h"
#include "tools/search/script.h"

namespace framelock::search {

// Holds a MODEL.KEY=LOW:HIGH or LOW:HIGH:STEP that was given to --vary. With no step it has every
// value that the key can hold, or 101 values for a key with no scale.
class Axis {
 public:
  // The key of a user's game is looked for in the games of `scripts`. Throws InputError.
  Axis(std::string_view text, std::span<const Script> scripts);

  const formats::KeyRef& target() const { return target_; }
  std::size_t size() const { return size_; }
  std::string at(std::size_t index) const;

  bool varies(const Script& script) const;

 private:
  formats::KeyRef target_;
  formats::TuningKey key_;
  double low_ = 0;
  double step_ = 0;  // 0 for one raw value
  std::size_t size_ = 0;
};

}  // namespace framelock::search
