#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "net/server/limits.h"

namespace framelock::server {

// Holds the ROM that a host shares, from its first chunk on. It never goes to the disk.
class SharedRom {
 public:
  // `memory` counts the full size of every shared ROM, so that no upload fails half way.
  SharedRom(std::size_t size, std::uint64_t& memory, Time now)
      : size_(size), grown_at_(now), memory_(memory) {
    memory_ += size_;
  }
  ~SharedRom() { memory_ -= size_; }
  SharedRom(const SharedRom&) = delete;

  // Returns false, and does nothing, unless the chunk has the size that is due.
  [[nodiscard]] bool append(std::string_view chunk, Time now) {
    if (chunk.size() != std::min(protocol::upload_chunk_bytes, size_ - bytes_.size())) return false;
    bytes_.reserve(size_);
    bytes_ += chunk;
    grown_at_ = now;
    return true;
  }

  std::size_t size() const { return size_; }
  std::string_view received() const { return bytes_; }
  bool is_whole() const { return bytes_.size() == size_; }
  bool has_stalled(Time now) const { return !is_whole() && now - grown_at_ > upload_stall_time; }

  std::size_t chunks_due() const {
    return (size_ - bytes_.size() + protocol::upload_chunk_bytes - 1) /
           protocol::upload_chunk_bytes;
  }

 private:
  std::size_t size_;
  std::string bytes_;
  Time grown_at_;
  std::uint64_t& memory_;
};

}  // namespace framelock::server
