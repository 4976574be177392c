#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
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

  // The same for any other check: it draws what the witness is shown.
  using Check = std::function<harness::Verdict(harness::Witness&)>;
  harness::Verdict watch(std::size_t index, const Check& check);

  // Says that the goldens are those of a git revision, and so are not there to be blessed.
  void compare_with(std::string revision) { revision_ = std::move(revision); }

  // Replays are drawn, worst first, until their traces and levels fill `drawing_bytes`; the rest
  // are listed.
  std::string html(const Tally& tally, std::size_t drawing_bytes = max_drawing_bytes) &&;

 private:
  std::vector<PageEntry> entries_;
  std::string revision_;
};

}  // namespace framelock::report
