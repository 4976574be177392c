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

  // All that it can write of its own memory, with the thread-local variables of this thread.
  const std::vector<Region>& globals() const { return globals_; }

  // All of its memory.
  Region image() const { return image_; }

  // Null unless it or a library that it needs has one of this name.
  void* find(const char* symbol) const;

 private:
  void find_regions();

  void* handle_;
  const FramelockCore* core_ = nullptr;
  Region image_;
  std::vector<Region> globals_;
};

}  // namespace framelock::machines::worker
