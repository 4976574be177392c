#pragma once

// Carries one seat's pads over a cable that loses packets: each is repeated until it is heard.

#include <cstdint>

#include "net/link/packets.h"
#include "net/link/pad_log.h"

namespace framelock::link {

class PadSender {
 public:
  // Puts the pads that are due next into `packet`. Every listener has the first `heard`.
  void fill(Inputs& packet, const PadLog& log, std::uint32_t heard);

 private:
  std::uint32_t sent_ = 0;
  std::uint32_t heard_ = 0;
  int unanswered_ = 0;  // packets since `heard_` rose
};

// Appends the pads of `packet` that continue `log`.
void receive_pads(const Inputs& packet, PadLog& log);

// Raises `heard` to the count that a listener's stamp stands for.
void acknowledge(std::uint32_t& heard, Stamp stamp, const PadLog& log);

}  // namespace framelock::link
