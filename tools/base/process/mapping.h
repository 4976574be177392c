#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

namespace framelock::process {

// Owns pages of memory, and unmaps them on destruction.
class Mapping {
 public:
  static constexpr std::size_t page_bytes = 4096;

  // Maps zeroed pages, or the open file `descriptor`, shared with all others who map it.
  explicit Mapping(std::size_t size, int descriptor = -1) {
    const int flags = descriptor < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED;
    void* const first = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, descriptor, 0);
    if (first == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    bytes_ = {static_cast<std::uint8_t*>(first), size};
  }
  Mapping(Mapping&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  Mapping& operator=(Mapping&&) = delete;
  ~Mapping() { munmap(bytes_.data(), bytes_.size()); }

  std::span<std::uint8_t> bytes() const { return bytes_; }
  std::uint8_t* data() const { return bytes_.data(); }

  void make_read_only() const { mprotect(bytes_.data(), bytes_.size(), PROT_READ); }

 private:
  std::span<std::uint8_t> bytes_;
};

}  // namespace framelock::process
