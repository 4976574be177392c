#pragma once

// These find the ways in which an edit makes a test ask less of a game. Nothing here opens a file.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <string>
#include <vector>

#include "tools/formats/check.h"
#include "tools/formats/game_file.h"

namespace framelock::review {

struct Weakening {
  std::string what;  // such as "expect removed"; only the other two hold users' text
  std::string before = {};
  std::string now = {};
};

using Weakenings = std::vector<Weakening>;

// Holds what the text of a replay asks of its game.
struct Demands {
  // Holds one clause of an `expect`.
  struct Expectation {
    formats::Clause clause;
    std::size_t line = 0;
    std::uint64_t moment = 0;  // it grows with each frame and each `wait`
    bool is_at_end = false;
  };

  static Demands parse(std::istream& replay, const std::filesystem::path& path);

  std::vector<Expectation> expectations;  // in order
  bool is_pinned = false;
  std::size_t screen_lines = 0;
  std::uint32_t inputs = 0;  // their digest
  std::int64_t frames = 0;   // traced frames, without those of a `wait`
};

Weakenings weakenings(const Demands& before, const Demands& now);

bool has_never(const formats::CheckFile& check);

// `usual_budget` is that of a `never` in a check that gives none.
Weakenings weakenings(const formats::CheckFile& before, const formats::CheckFile& now,
                      std::uint64_t usual_budget);

// Says how the tests use one game file.
struct GameUse {
  bool has_moved = false;    // if no replay moved, a changed watch is as good as the old one
  bool is_searched = false;  // for a `never`, which tries only its `buttons`
};

Weakenings weakenings(const formats::GameFile& before, const formats::GameFile& now, GameUse use);

Weakening removed_watch(const std::string& name);
Weakening shortened_replay(std::int64_t frames_before, std::int64_t frames_now);

}  // namespace framelock::review
