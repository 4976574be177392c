#pragma once

// The lines with which a replay or a check says what is played.

#include <array>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/replay.h"

namespace framelock::formats {

struct ReplayHead {
  struct Reference {
    std::string text;
    std::size_t line = 0;
  };

  Reference game;
  Reference level;
  Reference tuning;
  Starts starts;
  std::vector<KeyLine> keys;
  std::vector<Reference> saves;  // one for all seats, or one for each; no text for a blank chip
  int player_count = 1;
  bool is_pinned = false;
  std::size_t no_setup_line = 0;  // the one that says `setup none`
};

// Its errors name no line, for the caller to pin them on the one that it gave.
class HeadParser {
 public:
  static constexpr std::array<std::string_view, 9> keywords{
      "version", "game", "level", "tuning", "start", "players", "key", "setup", "save"};

  HeadParser(std::string_view format, int newest_version)
      : format_(format), newest_version_(newest_version) {}

  // A line's first word, and the rest with any comment. False if the word is none of `keywords`.
  bool take(std::string_view word, std::string_view rest, std::size_t line);

  // Throws unless the lines so far say what to play.
  void check(const std::filesystem::path& path) const;

  ReplayHead head;

 private:
  void parse_starts(std::string_view text, std::size_t line);
  void parse_setup(std::string_view text, std::size_t line);
  void parse_saves(std::string_view text, std::size_t line);
  void parse_players(std::string_view text);
  void parse_key(std::string_view text, std::size_t line);

  std::string_view format_;
  int newest_version_;
  std::array<std::size_t, keywords.size()> line_of_{};
};

// Trimmed too. A `#` within quotes starts none.
std::string_view without_comment(std::string_view text);

// Throws if an earlier line has `claimed` the keyword.
void claim_once(std::string_view keyword, std::size_t& claimed, std::size_t line);

// Suggests the nearest of the head's keywords and the format's `own`.
[[noreturn]] void fail_on_keyword(std::string_view word, std::span<const std::string_view> own);

}  // namespace framelock::formats
