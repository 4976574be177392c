#pragma once

#include <string_view>

#include "tests/support/scene.h"
#include "tools/machines/loader/loader.h"

namespace framelock::testing {

inline machines::GamePointer playing(const formats::OwnedPack& pack, int player_count = 1) {
  return machines::Loader().open({pack, player_count});
}

inline machines::GamePointer playing(std::string_view level, std::string_view tuning,
                                     int player_count = 1) {
  return playing(game_of(level, tuning), player_count);
}

}  // namespace framelock::testing
