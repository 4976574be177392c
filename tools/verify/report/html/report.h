#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/search/feel/describe.h"
#include "tools/verify/report/explain.h"
#include "tools/verify/report/html/badge.h"
#include "tools/verify/report/recording.h"
#include "tools/verify/verify.h"

namespace framelock::report {

inline constexpr std::int64_t max_frames_drawn = 36'000;  // of a replay: ten minutes
inline constexpr std::size_t max_drawing_bytes = 9'000'000;

struct PageEntry;

// Says what a new build of a ROM has changed. Its text is safe to print.
struct RebuildCard {
  std::string old_elf;
  std::map<std::string, std::vector<search::FeelRow>> feels;  // by game file
  std::vector<search::FeelRow> slower_functions;
  std::vector<std::string> lost_lines;
  std::vector<std::string> moved_replays;
};

// Builds one HTML page that needs no other file.
class Page {
 public:
  // A page of no replays costs nothing, and stands in where none is wanted.
  explicit Page(std::size_t replay_count);
  ~Page();

  // Makes a page for one replay, or a stretch of it, with far more of the game's own screens.
  static Page of_one(const std::optional<formats::Stretch>& stretch);

  // Call these before `draw`. Goldens from a git revision cannot be blessed, and `gone` lists the
  // replays that only the revision has.
  void run_under(formats::Overrides overrides) {
    context_.overrides.assign(overrides.begin(), overrides.end());
  }
  void compare_with(std::string revision, std::span<const std::filesystem::path> gone);

  // Calls the verifier, and draws its rows if the index is below the page's count of replays. Each
  // index may have a thread of its own.
  verify::Verdict draw(std::size_t index, const Verifier& verifier);

  // Marks the files that ask less than they did at the revision. Call it after every `draw`.
  void mark_weakened(const std::map<std::filesystem::path, std::vector<std::string>>& files);

  void show(RebuildCard card) { rebuild_ = std::move(card); }

  // Replays are drawn, worst first, until their traces, screens and levels fill `drawing_bytes`;
  // the rest are listed.
  std::string html(const Tally& tally, std::size_t drawing_bytes = max_drawing_bytes) &&;

 private:
  Page(std::size_t replay_count, const Excerpt& excerpt, bool is_suite);

  std::size_t replay_count_;
  std::vector<PageEntry> entries_;  // those replays, and then files that are only listed
  Excerpt excerpt_;
  bool is_suite_;
  PageContext context_;
  std::optional<RebuildCard> rebuild_;
};

}  // namespace framelock::report
