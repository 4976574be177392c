#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "tools/base/file.h"
#include "tools/verify/verify.h"

namespace framelock::verify {

// Holds a replay's verdict, and the golden that would make it pass. That golden is written aside,
// and nothing is replaced until `commit`. A user's game must play the same way a second time.
class PendingGolden {
 public:
  enum class Change : std::uint8_t {
    refused,  // the replay is unreadable, its game or an `expect` fails, or two plays differ
    none,     // the golden is right as it is
    head,     // its rows are right, and only its # lines are out of date
    whole,
  };

  enum class Scope : std::uint8_t {
    what_fails,
    every_column,  // a golden that lacks one is replaced even though it passes
    screens,       // a replay that fails on more than its pictures is refused
  };

  PendingGolden() = default;
  PendingGolden(const std::filesystem::path& replay, machines::Loader& loader,
                Scope scope = Scope::what_fails);

  const Verdict& verdict() const { return verdict_; }
  Change change() const { return verdict_.error ? Change::refused : change_; }  // of the trace
  bool changes_screens() const { return change() != Change::refused && changes_screens_; }

  // Replaces each golden atomically. If it cannot be written, that becomes the verdict's error.
  void commit();

 private:
  void discard();
  void check_repeats(const machines::Playable& playable);

  Verdict verdict_;
  Change change_ = Change::refused;
  bool changes_screens_ = false;
  std::unique_ptr<AtomicFile> golden_;
  std::unique_ptr<AtomicFile> screens_;
};

}  // namespace framelock::verify
