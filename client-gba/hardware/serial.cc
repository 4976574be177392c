#include "client-gba/hardware/serial.h"

#include "client-gba/format/probe.h"
#include "client-gba/hardware/registers.h"

namespace framelock::gba {
namespace {

// These are bits of SIOCNT.
constexpr std::uint16_t multi_player = 0x6003;  // at 115,200 baud, with interrupts
constexpr std::uint16_t is_child = 1 << 2;
constexpr std::uint16_t all_ready = 1 << 3;
constexpr int seat_shift = 4;
constexpr std::uint16_t garbled = 1 << 6;
constexpr std::uint16_t busy = 1 << 7;

constexpr std::uint16_t pins_released = 0x8000;  // RCNT as it is at power-on
constexpr std::uint16_t link_interrupts = serial_interrupt | timer3_interrupt;

link::Port* volatile open_port = nullptr;
int missed_transfers = 0;

// It is not known whether the error bit ever clears by itself.
void reset_port() {
  const std::uint16_t outgoing = io(Register::siomlt_send);
  io(Register::rcnt) = pins_released;
  io(Register::rcnt) = 0;
  io(Register::siocnt) = multi_player;
  io(Register::siomlt_send) = outgoing;
}

}  // namespace

Serial::Serial(link::Port& port) {
  open_port = &port;
  io(Register::rcnt) = 0;
  io(Register::siocnt) = multi_player;
  io(Register::siomlt_send) = link::idle_word;
  io(Register::tm3cnt_l) = 0x10000 - cycles_per_frame / link::transfers_per_frame;
  io(Register::tm3cnt_h) = timer_on | timer_interrupts;
  io(Register::interrupts_enabled) = io(Register::interrupts_enabled) | link_interrupts;
}

Serial::~Serial() {
  io(Register::interrupts_enabled) = io(Register::interrupts_enabled) & ~link_interrupts;
  io(Register::tm3cnt_h) = 0;
  io(Register::siocnt) = 0;
  io(Register::rcnt) = pins_released;
}

void on_transfer_done() {
  missed_transfers = 0;
  const std::uint16_t status = io(Register::siocnt);
  // The same word then goes out again, which costs the others nothing.
  if ((status & garbled) != 0) return reset_port();
  link::Transfer transfer{.seat = status >> seat_shift & 3U};
  for (int seat = 0; seat < sim::max_players; ++seat) {
    transfer.words[seat] = io(Register::siomulti0, seat);
  }
  io(Register::siomlt_send) = open_port->exchange(transfer);
}

void on_transfer_due() {
  if (++missed_transfers > link::transfers_per_frame) {
    // mGBA tells a console that it has become the parent only when it writes here.
    missed_transfers = 0;
    io(Register::siocnt) = multi_player;
  }
  if ((io(Register::siocnt) & (is_child | all_ready | busy)) == all_ready) {
    io(Register::siocnt) = multi_player | busy;
  }
}

}  // namespace framelock::gba
