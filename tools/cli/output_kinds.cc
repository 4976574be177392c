#include "tools/cli/output_kinds.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/tuning.h"
#include "tools/formats/tuning_file.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

// These functions bypass `open_file`, so that looking at an output does not make it an input.
std::string first_bytes(const fs::path& file) {
  constexpr std::size_t most = 64 << 10;
  std::string bytes(most, '\0');
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(static_cast<std::size_t>(stream.read(bytes.data(), most).gcount()));
  return bytes;
}

bool has_at(const fs::path& file, std::size_t offset, std::string_view mark) {
  const std::string bytes = first_bytes(file);
  return bytes.size() >= offset && std::string_view(bytes).substr(offset).starts_with(mark);
}

bool holds_replay(const fs::path& file) {
  if (formats::replay_files.has(file)) return true;
  std::ifstream text(file, std::ios::binary);
  formats::parse_replay(text, file, [](const formats::Step&) {});
  return true;
}

bool holds_tuning(const fs::path& file) {
  if (has_at(file, 0, "# Fitted by framelock feel") &&
      first_bytes(file).find("\n[keys]\n") != std::string::npos) {
    return true;
  }
  formats::parse_tuning(first_bytes(file), file);
  return true;
}

bool holds_junit(const fs::path& file) {
  const std::string text = first_bytes(file);
  const std::size_t root = text.find('<', text.starts_with("<?xml") ? 1 : 0);
  return text.starts_with('<') && root != std::string::npos &&
         std::string_view(text).substr(root).starts_with("<testsuite");
}

bool holds_json_results(const fs::path& file) {
  using Json = nlohmann::json;
  std::set<std::string> missing{"version", "passed", "replays"};
  const auto look = [&](int depth, Json::parse_event_t event, const Json& key) {
    if (event != Json::parse_event_t::key) return true;
    if (depth == 1) missing.erase(key.get<std::string>());
    return false;  // so that nothing is kept
  };
  std::ignore = Json::parse(std::ifstream(file), look, /*allow_exceptions=*/false);
  return missing.empty();
}

// A user's own page about framelock may have the same title, but hardly the same policy.
bool holds_page(const fs::path& file) {
  const std::string text = first_bytes(file);
  return text.starts_with("<!DOCTYPE html>") &&
         text.find("content=\"default-src 'none';") != std::string::npos &&
         text.find("<title>framelock") != std::string::npos;
}

bool holds_review(const fs::path& file) { return has_at(file, 0, "## framelock review\n"); }

bool holds_coverage(const fs::path& file) { return has_at(file, 0, "## framelock coverage\n"); }

bool holds_lcov(const fs::path& file) { return has_at(file, 0, "TN:framelock\n"); }

// Each line is a stack and a count.
bool holds_stacks(const fs::path& file) {
  const std::string text = first_bytes(file);
  std::vector<std::string_view> lines = split(text, '\n');
  lines.pop_back();
  const bool has_stack = text.find(';') != text.npos || text.starts_with("main ");
  return has_stack && !lines.empty() && std::ranges::all_of(lines, [](std::string_view line) {
           const std::size_t gap = line.rfind(' ');
           return gap != line.npos && !line.starts_with('#') && parse_integer(line.substr(gap + 1));
         });
}

// Our GIFs have no global palette, so the looping block directly follows the header.
bool holds_animation(const fs::path& file) {
  constexpr std::size_t header_bytes = 13;
  return has_at(file, 0, "GIF89a") && has_at(file, header_bytes, "\x21\xFF\x0BNETSCAPE2.0");
}

bool holds_pack(const fs::path& file) { return has_at(file, 0, "FLPK"); }

bool holds_own_rom(const fs::path& file) {
  constexpr std::size_t game_code_offset = 0xAC;
  // The first release's code began with 0.
  return has_at(file, game_code_offset, "2FLK") || has_at(file, game_code_offset, "0FLK");
}

}  // namespace

const OutputKind& OutputKind::of(std::string_view ending) {
  static constexpr std::array<OutputKind, 12> kinds{{
      {".replay", "a replay", holds_replay},
      {".toml", "a tuning", holds_tuning},
      {".xml", "a JUnit report", holds_junit},
      {".json", "framelock's JSON results", holds_json_results},
      {".html", "a page that framelock wrote", holds_page},
      {".md", "a review that framelock wrote", holds_review},
      {".coverage.md", "a summary of coverage that framelock wrote", holds_coverage},
      {".info", "an lcov file that framelock wrote", holds_lcov},
      {".folded", "folded stacks that framelock wrote", holds_stacks},
      {".gif", "an animation that framelock drew", holds_animation},
      {".pack", "a pack", holds_pack},
      {".gba", "a ROM of framelock's own game", holds_own_rom},
  }};
  return kinds.at(std::ranges::find(kinds, ending, &OutputKind::ending) - kinds.begin());
}

bool OutputKind::matches(const fs::path& file) const try {
  return is_held_by(file);
} catch (const InputError&) {
  return false;
}

}  // namespace framelock::cli
