#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/core/framelock_core.h"

namespace framelock::machines::worker {

using Region = std::span<std::uint8_t>;

// A user's shared library, loaded into this process for good.
class Library {
 public:
  // Runs its constructors. Throws std::runtime_error with the reason.
  explicit Library(const char* path);

  const FramelockCore& core() const { return *core_; }

  // Returns all of its own memory that it can write, with this thread's thread-local variables.
  const std::vector<Region>& globals() const { return globals_; }

  // Returns all of its memory.
  Region image() const { return image_; }

  // Returns null unless it, or a library that it needs, has a symbol of this name.
  void* find(const char* symbol) const;

 private:
  void find_regions();

  void* handle_;
  const FramelockCore* core_ = nullptr;
  Region image_;
  std::vector<Region> globals_;
};

}  // namespace framelock::machines::worker
