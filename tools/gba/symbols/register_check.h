#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>

#include "tools/gba/symbols/symbols.h"

namespace framelock::symbols {

// Finds out whether the compiler keeps globals in registers across a sync point. It looks at each
// place in the code once. Any thread may use it.
class RegisterCheck {
 public:
  // `symbols` must outlive it.
  explicit RegisterCheck(const Symbols& symbols) : symbols_(symbols) {}

  // Returns false for nearly every real game, and then `caching` need not be called.
  bool is_in_closed_loop(const Target& console) const;

  Caching caching(const Target& console, const Global& global, const Watch& watch) const;

 private:
  struct Site {
    bool is_in_closed_loop = false;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Caching> by_bytes = {};
  };

  Site& site_of(const Target& console) const;

  const Symbols& symbols_;
  mutable std::mutex mutex_;
  mutable std::map<std::array<std::uint32_t, 3>, Site> sites_;
};

}  // namespace framelock::symbols
