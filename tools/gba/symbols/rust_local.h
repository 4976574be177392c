#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <string>
#include <vector>

#include "tools/gba/symbols/call_stack.h"
#include "tools/gba/symbols/pieces.h"
#include "tools/gba/symbols/slot_check.h"
#include "tools/gba/symbols/variables.h"

namespace framelock::symbols {

// A local of a Rust function. Whether it can be read depends on where the console has stopped, so
// that is decided at each read. Any thread may use it.
class RustLocal {
 public:
  class Walk;

  // The caller holds the file's mutex. Locals of one file share the check.
  RustLocal(std::shared_ptr<const DebugFile> file, std::shared_ptr<SlotCheck> check,
            const Variable& variable, std::uint32_t size);

  const DebugFile& file() const { return *file_; }
  const std::string& refusal() const { return refusal_; }
  const std::string& why_writes_are_lost() const { return why_writes_are_lost_; }

  // Returns whether each read of the route within the local has a place anywhere in the code.
  bool ever_holds(const AccessPath& route) const;

 private:
  struct Stretch {
    CodeRange range;
    std::vector<Piece> pieces;
    bool is_listed = false;  // in a location list, for which the compiler has tracked each value
  };

  // One copy of the function that declares it.
  struct Copy {
    std::vector<CodeRange> scope;
    std::vector<Stretch> stretches;
  };

  Evidence evidence(const SlotCheck::Question& question) const;

  std::shared_ptr<const DebugFile> file_;
  std::shared_ptr<SlotCheck> check_;
  std::vector<Copy> copies_;
  std::string refusal_;
  std::string why_writes_are_lost_;
  mutable std::shared_mutex mutex_;
  mutable std::map<std::vector<std::uintptr_t>, Evidence> verdicts_;
};

// Finds the reads of one route in turn, while a console stands still.
class RustLocal::Walk {
 public:
  Walk(const AccessPath& route, CallStack& stack, const Target& target);

  // Takes an offset in the local, or an address once a pointer has been followed. Returns nothing
  // if the local is out of scope, or if the bytes cannot be trusted.
  std::optional<Location> locate(std::uint32_t number, std::uint32_t size);
  void follow(std::uint32_t pointer);

  bool was_refused() const { return was_refused_; }

  // Returns whether the last bytes that were found move between registers and the stack.
  bool moves() const { return is_tracked_ && pointers_followed_ == 0; }

  // Returns whether the game would see a write to the last bytes that were found.
  bool takes_writes() const { return evidence_ >= Evidence::loaded; }

 private:
  std::optional<Location> locate_in_local(ByteSpan bytes);
  std::optional<Location> locate_behind_pointer(std::uint32_t address, std::uint32_t size);

  const AccessPath& route_;
  const RustLocal& local_;
  const Copy* copy_ = nullptr;        // null if it is out of scope
  std::vector<std::uint32_t> stack_;  // a pc for each frame, from the local's own inward
  FrameValues frame_;
  const Piece* piece_ = nullptr;  // of the last read in the local
  std::uint32_t offset_ = 0;      // of that read
  Evidence evidence_ = Evidence::none;
  std::uint32_t pointer_ = 0;
  std::size_t pointers_followed_ = 0;
  bool is_tracked_ = false;
  bool is_pointer_traced_ = false;
  bool was_refused_ = false;
};

// Says why a Rust local cannot be trusted, and gives the line that makes it so.
std::string refusal_of_rust_local(const Variable& variable);

}  // namespace framelock::symbols
