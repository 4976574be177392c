#pragma once

// What can be plugged into an emulated console's link port. Transfers take as long as real ones,
// and all of it runs on the caller's thread, so the same inputs give the same game every time.

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "net/link/words.h"
#include "tools/emulator/console.h"

namespace framelock::emulator {

class SerialPort;

// Joins 2 to 4 consoles, of which the first is the parent. They must outlive it.
class Cable {
 public:
  explicit Cable(std::span<Console* const> consoles);
  ~Cable();

  // Runs the parent to its next vertical blank, and the others for as long.
  void run_frame();

  // A console that is pulled out runs on by itself.
  void set_plugged(std::size_t seat, bool plugged);

 private:
  void catch_up();
  void transfer();
  bool is_ready() const;

  std::vector<std::unique_ptr<SerialPort>> ports_;
};

// Gives one console a seat on a cable whose other ends are a function. The console must outlive it.
class VirtualCable {
 public:
  using Exchange = std::function<link::Words(link::Word sent)>;

  VirtualCable(Console& console, std::size_t seat, std::size_t player_count, Exchange exchange);
  ~VirtualCable();

 private:
  std::unique_ptr<SerialPort> port_;
};

}  // namespace framelock::emulator
