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

  PendingGolden() = default;
  // With `wants_every_column`, a golden that lacks one is replaced even though it passes.
  PendingGolden(const std::filesystem::path& replay, machines::Loader& loader,
                bool wants_every_column = false);

  const Verdict& verdict() const { return verdict_; }
  Change change() const { return verdict_.error ? Change::refused : change_; }

  // Replaces the golden atomically. If it cannot be written, that becomes the verdict's error.
  void commit();

 private:
  void check_repeats(const machines::Playable& playable);

  Verdict verdict_;
  Change change_ = Change::refused;
  std::unique_ptr<AtomicFile> golden_;
};

}  // namespace framelock::verify
