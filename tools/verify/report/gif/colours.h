#pragma once

// These match the page's style sheet.

#include <array>

#include "tools/verify/report/gif/picture.h"

namespace framelock::report::colours {

inline constexpr Colour sky = 0x1a1f2a;
inline constexpr Colour solid = 0x48536b;
inline constexpr Colour one_way = 0x9aa7c2;
inline constexpr Colour hazard = 0xff6b6b;
inline constexpr Colour goal = 0x5fd38d;
inline constexpr Colour pen = 0x2c4038;
inline constexpr Colour golden = 0xf5c04a;
inline constexpr Colour diverges = 0xff7ad9;
inline constexpr std::array<Colour, 4> players{0x4cc3ff, 0xc58bff, 0x2ee6b8, 0xe9f1ff};

}  // namespace framelock::report::colours
