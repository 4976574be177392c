#pragma once

#include <cstddef>
#include <cstdint>

#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/snapshot.h"

namespace framelock::emulator {

// The memory of a cartridge's save chip. mGBA tells the chip's kind and size from how the game uses
// it, so this is as large as the largest from the start, and erased wherever the save ends.
class SaveChip {
 public:
  // `save` is a file's bytes, or none. The board must outlive it.
  SaveChip(GBA& gba, ByteView save);
  ~SaveChip();
  SaveChip(const SaveChip&) = delete;
  SaveChip& operator=(const SaveChip&) = delete;

  ByteView memory() const { return memory_; }

  // Returns the bytes that a file would hold, which are never fewer than the given save's.
  Bytes file() const;

  // These take an address in the save region. Unlike an access over the bus, they have no side
  // effect.
  std::uint8_t read(std::uint32_t address) const { return memory_[index_of(address)]; }
  void write(std::uint32_t address, std::uint8_t value);

  // Call these before the board's own, so that `load` still finds the size that the chip had grown
  // to.
  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  std::size_t index_of(std::uint32_t address) const;
  // Returns the size of the part that may differ from the given save.
  std::size_t used_size() const;

  GBASavedata& chip_;
  Bytes given_;
  Bytes clock_;  // which mGBA appends to a file, and which plays no part here
  Bytes memory_;
  std::size_t written_size_ = 0;  // by `write`, in whole SRAM chips
};

}  // namespace framelock::emulator
