#include "tools/machines/core/worker/regions.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include <algorithm>

namespace framelock::machines::worker {

// ASan's memcpy would report the guards that it puts between a core's globals.
Regions::Copy Regions::unchecked_memcpy() {
  return reinterpret_cast<Copy>(dlsym(dlopen(LIBC_SO, RTLD_NOW), "memcpy"));
}

void Regions::add(Region region) {
  if (!region.empty()) regions_.push_back(region);
  size_ += region.size();
}

Regions Regions::select(std::span<const ipc::Range> ranges) const {
  Regions parts;
  for (const ipc::Range range : ranges) {
    for (std::size_t offset = 0; const Region region : regions_) {
      const std::size_t begin = std::max<std::size_t>(range.begin, offset);
      const std::size_t end = std::min<std::size_t>(range.end, offset + region.size());
      if (begin < end) parts.add(region.subspan(begin - offset, end - begin));
      offset += region.size();
    }
  }
  return parts;
}

std::uint32_t Regions::offset_of(const void* address, std::size_t size) const {
  for (std::size_t offset = 0; const Region region : regions_) {
    const std::size_t within =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(region.data());
    if (within < region.size() && size <= region.size() - within) return offset + within;
    offset += region.size();
  }
  return ipc::no_offset;
}

}  // namespace framelock::machines::worker
