#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/game_rules.h"
#include "tools/verify/screens/screen_golden.h"

namespace framelock::verify {

// Says how one console's screen differs from its golden on one frame.
struct ScreenDifference {
  std::uint32_t frame = 0;
  std::size_t seat = 0;
  std::size_t pixels = 0;  // that differ, outside `screen_ignore`
  formats::PixelBox box;   // the smallest that holds them
  PackedScreen golden;
  PackedScreen now;
};

struct ScreenComparison {
  static constexpr std::size_t max_differences_kept = 4;

  bool has_golden = false;
  std::optional<InputError> misfit;  // the golden is of other frames, so nothing was compared
  std::size_t pictures = 0;
  std::size_t differing_pictures = 0;
  std::vector<ScreenDifference> differences;  // the first few
  std::vector<formats::PixelBox> ignored;
  std::vector<std::string> causes;  // of the differences, as sentences

  bool differs() const { return misfit || differing_pictures > 0; }
};

// Says where a picture golden is read from, and what messages call it.
struct ScreenGolden {
  std::filesystem::path file = {};  // empty if there is none
  std::filesystem::path name = file;
};

// Compares a run's pictures with its golden's. It throws InputError if that is damaged.
class ScreenCheck {
 public:
  ScreenCheck(const ScreenGolden& golden, const formats::GameRules& rules, std::size_t seats);

  void add(std::uint32_t frame, const Picture& picture);

  // A run that was cut short is compared as far as it went.
  ScreenComparison finish(bool is_whole);

 private:
  std::ifstream file_;
  std::optional<ScreenGoldenReader> golden_;
  std::vector<bool> is_compared_;
  ScreenComparison result_;
};

}  // namespace framelock::verify
