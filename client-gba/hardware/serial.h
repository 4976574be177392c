#pragma once

#include "net/link/port.h"

namespace framelock::gba {

// Keeps the serial port in multi-player mode, and moves words between it and `port` by interrupts.
// It takes timer 3.
class Serial {
 public:
  explicit Serial(link::Port& port);
  Serial(const Serial&) = delete;
  Serial& operator=(const Serial&) = delete;
  ~Serial();
};

// The interrupt handler calls these.
void on_transfer_done();
void on_transfer_due();

}  // namespace framelock::gba
