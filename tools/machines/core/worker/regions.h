#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/machines/core/protocol.h"
#include "tools/machines/core/worker/library.h"

namespace framelock::machines::worker {

// Stretches of memory that are copied as one, end to end.
class Regions {
 public:
  void add(Region region);

  std::size_t size() const { return size_; }

  // Returns the regions that lie behind those ranges of the copy.
  Regions select(std::span<const ipc::Range> ranges) const;

  // Returns where the copy holds these bytes, or ipc::no_offset.
  std::uint32_t offset_of(const void* address, std::size_t size) const;

  // Returns the end of what it wrote.
  std::uint8_t* save(std::uint8_t* copy) const {
    for (const Region region : regions_) {
      copy_(copy, region.data(), region.size());
      copy += region.size();
    }
    return copy;
  }

  void load(const std::uint8_t* copy) const {
    for (const Region region : regions_) {
      copy_(region.data(), copy, region.size());
      copy += region.size();
    }
  }

 private:
  using Copy = void* (*)(void*, const void*, std::size_t);
  static Copy unchecked_memcpy();

  Copy copy_ = unchecked_memcpy();
  std::vector<Region> regions_;
  std::size_t size_ = 0;
};

}  // namespace framelock::machines::worker
