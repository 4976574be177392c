#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "tools/gba/emulator/console.h"

namespace framelock::emulator {

class Timer;
class SerialPort;

// Gives one console a seat on a multi-player cable whose other ends are a function. The console
// must outlive it.
class VirtualCable {
 public:
  using Exchange = std::function<MultiPlayerWords(std::uint16_t sent)>;

  VirtualCable(Console& console, std::size_t seat, std::size_t player_count,
               int transfers_per_frame, Exchange exchange);
  ~VirtualCable();

 private:
  void start_like_a_parent(std::int32_t cycles_late);

  int transfer_period_;  // cycles
  std::unique_ptr<SerialPort> port_;
  std::unique_ptr<Timer> pace_;
};

}  // namespace framelock::emulator
