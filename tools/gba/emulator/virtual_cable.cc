#include "tools/gba/emulator/virtual_cable.h"

#include "tools/gba/emulator/serial_port.h"

namespace framelock::emulator {

VirtualCable::VirtualCable(Console& console, std::size_t seat, std::size_t player_count,
                           int transfers_per_frame, Exchange exchange)
    : transfer_period_(cycles_per_frame / transfers_per_frame),
      port_(std::make_unique<SerialPort>(console, seat)),
      pace_(std::make_unique<Timer>(board_of(console.core()).timing,
                                    [this](std::int32_t late) { start_like_a_parent(late); })) {
  port_->show({.is_parent = seat == 0, .all_ready = true});
  port_->on_start = [&port = *port_, player_count, exchange = std::move(exchange)] {
    if (port.mode() != SerialPort::Mode::multi_player) return;
    port.begin_multi_player(exchange(port.outgoing_word()), player_count);
  };
  if (seat != 0) start_like_a_parent(0);
}

VirtualCable::~VirtualCable() = default;

void VirtualCable::start_like_a_parent(std::int32_t cycles_late) {
  port_->on_start();
  pace_->set(transfer_period_ - cycles_late);
}

}  // namespace framelock::emulator
