#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/harness/verify.h"
#include "tools/report/explain.h"

namespace framelock::report {

inline constexpr std::int64_t max_frames_drawn = 36'000;  // of a replay: ten minutes
inline constexpr std::size_t max_drawing_bytes = 9'000'000;

struct PageEntry;

// One HTML page that needs no other file.
class Page {
 public:
  explicit Page(std::size_t replay_count);
  ~Page();

  // Verifies a replay, and draws it from that same run. Each index may have a thread of its own.
  harness::Verdict verify(std::size_t index, const std::filesystem::path& replay,
                          machines::Loader& loader);

  // Replays are drawn, worst first, until their traces and levels fill `drawing_bytes`; the rest
  // are listed.
  std::string html(const Tally& tally, std::size_t drawing_bytes = max_drawing_bytes) &&;

 private:
  std::vector<PageEntry> entries_;
};

}  // namespace framelock::report
