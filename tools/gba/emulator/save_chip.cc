#include "tools/gba/emulator/save_chip.h"

#include <algorithm>

namespace framelock::emulator {
namespace {

constexpr std::uint8_t erased = 0xFF;

std::size_t size_of_clock(ByteView save) {
  const bool has_clock = save.size() > SIZE_CART_EEPROM512 &&
                         save.size() % SIZE_CART_EEPROM512 == sizeof(GBASavedataRTCBuffer);
  return has_clock ? sizeof(GBASavedataRTCBuffer) : 0;
}

}  // namespace

SaveChip::SaveChip(GBA& gba, ByteView save) : chip_(gba.memory.savedata) {
  const ByteView clock = save.last(size_of_clock(save));
  clock_.assign(clock.begin(), clock.end());
  given_.assign(save.begin(), clock.begin());
  memory_ = given_;
  memory_.resize(std::max<std::size_t>(given_.size(), SIZE_CART_FLASH1M), erased);
  // It is loaded as a mask, so that mGBA never appends its clock to it.
  GBASavedataMask(&chip_, VFileFromMemory(memory_.data(), memory_.size()), false);
}

SaveChip::~SaveChip() {
  VFile* const file = chip_.vf;
  file->close(file);
  chip_.vf = nullptr;
  chip_.data = nullptr;
  chip_.type = SAVEDATA_AUTODETECT;
}

std::size_t SaveChip::used_size() const {
  return std::max(written_size_, chip_.data == nullptr ? 0 : GBASavedataSize(&chip_));
}

Bytes SaveChip::file() const {
  const ByteView used = memory().first(std::max(used_size(), given_.size()));
  Bytes bytes(used.begin(), used.end());
  bytes.insert(bytes.end(), clock_.begin(), clock_.end());
  return bytes;
}

std::size_t SaveChip::index_of(std::uint32_t address) const {
  if (chip_.type == SAVEDATA_SRAM) return address % SIZE_CART_SRAM;
  const std::size_t bank = chip_.type == SAVEDATA_FLASH1M ? chip_.currentBank - chip_.data : 0;
  return bank + address % SIZE_CART_FLASH512;
}

void SaveChip::write(std::uint32_t address, std::uint8_t value) {
  const std::size_t index = index_of(address);
  memory_[index] = value;
  written_size_ =
      std::max<std::size_t>(written_size_, (index / SIZE_CART_SRAM + 1) * SIZE_CART_SRAM);
}

void SaveChip::save(Bytes& snapshot) const {
  put(snapshot, written_size_, used_size());
  put_all(snapshot, memory().first(used_size()));
}

void SaveChip::load(ByteView& snapshot) {
  const std::size_t size_before = used_size();
  std::size_t size = 0;
  take(snapshot, written_size_, size);
  take_all(snapshot, std::span(memory_).first(size));
  for (std::size_t i = size; i < size_before; ++i) {
    memory_[i] = i < given_.size() ? given_[i] : erased;
  }
}

}  // namespace framelock::emulator
