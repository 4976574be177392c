// One console leads through each slice of time. The others lag behind it, and catch up at the
// slice's end and whenever it touches the cable.

#include "tools/gba/emulator/cable.h"

#include <algorithm>
#include <random>

#include "tools/gba/emulator/serial_port.h"

namespace framelock::emulator {
namespace {

using Mode = SerialPort::Mode;

// The leader sees the others' pins only this often, and normal mode shakes hands on them.
constexpr std::uint32_t normal_slice = cycles_per_line;
constexpr std::uint32_t multi_player_slice = 19 * cycles_per_line;

}  // namespace

Cable::Cable(std::span<Console* const> consoles) {
  for (Console* console : consoles) {
    const std::size_t seat = ports_.size();
    SerialPort& port = *ports_.emplace_back(std::make_unique<SerialPort>(*console, seat));
    port.before_change = [this, seat] { catch_up(seat); };
    port.after_change = [this] { show_lines(); };
    port.on_start = [this, seat] {
      ports_[seat]->mode() == Mode::multi_player ? transfer_multi_player() : transfer_normal(seat);
    };
  }
}

Cable::~Cable() = default;

bool Cable::run_frame() {
  const auto has_stopped = [](const auto& port) { return !port->console().can_run(); };
  Console& parent = ports_[0]->console();
  if (state_.unfinished_leader != 0) {
    leader_ = state_.unfinished_leader - 1;
    end_slice();
  }
  for (const std::uint32_t frame = parent.video_frame(); parent.video_frame() == frame;) {
    if (std::ranges::any_of(ports_, has_stopped)) return false;
    leader_ = next_leader();
    Console& leader = ports_[leader_]->console();
    const bool is_normal = std::ranges::any_of(ports_, &SerialPort::supplies_clock);
    leader.run_until(leader.time() + (is_normal ? normal_slice : multi_player_slice), true);
    end_slice();
    // The parent may have stopped with its vertical blank still due, and the leader may wait for
    // it.
    if (leader.video_frame() > frame && parent.video_frame() == frame) {
      parent.run_until(parent.time() + cycles_per_line, true);
    }
  }
  return std::ranges::none_of(ports_, has_stopped);
}

void Cable::end_slice() {
  const bool is_finished = catch_up(leader_);
  state_.unfinished_leader = is_finished ? 0 : static_cast<std::uint32_t>(leader_) + 1;
  if (is_finished) show_lines();
}

std::size_t Cable::next_leader() const {
  const auto master = std::ranges::find_if(ports_, &SerialPort::supplies_clock);
  return master == ports_.end() || ports_[0]->mode() == Mode::multi_player
             ? 0
             : static_cast<std::size_t>(master - ports_.begin());
}

// Returns whether all the others got as far.
bool Cable::catch_up(std::size_t seat) {
  if (seat != leader_) return true;
  const std::uint32_t now = ports_[seat]->console().time();
  bool all_arrived = true;
  for (const auto& port : ports_) {
    if (port != ports_[seat] && !port->console().run_until(now)) all_arrived = false;
  }
  return all_arrived;
}

// Two consoles swap their bits. More form a chain, in which nothing comes back to the first.
const SerialPort* Cable::feeder_of(std::size_t seat) const {
  if (seat == 0 && ports_.size() > 2) return nullptr;
  const std::size_t feeder = seat == 0 ? 1 : seat - 1;
  return is_plugged(seat) && is_plugged(feeder) ? ports_[feeder].get() : nullptr;
}

void Cable::show_lines() {
  bool all_ready = true;
  for (std::size_t seat = 0; seat < ports_.size(); ++seat) {
    all_ready = all_ready && (!is_plugged(seat) || ports_[seat]->mode() == Mode::multi_player);
  }
  for (std::size_t seat = 0; seat < ports_.size(); ++seat) {
    const SerialPort* feeder = feeder_of(seat);
    ports_[seat]->show({.is_parent = seat == 0 && is_plugged(seat),
                        .all_ready = all_ready && is_plugged(seat),
                        .si_is_high = feeder == nullptr || feeder->so_is_high()});
  }
}

bool Cable::drops_transfer() {
  if (drop_percent_ == 0) return false;
  state_.random = std::minstd_rand(state_.random)();
  return state_.random % 100 < drop_percent_;
}

void Cable::transfer_multi_player() {
  const bool is_dropped = drops_transfer();
  MultiPlayerWords words;
  words.fill(absent_word);
  for (std::size_t seat = 0; seat < ports_.size() && !is_dropped; ++seat) {
    if (is_plugged(seat)) words[seat] = ports_[seat]->outgoing_word();
  }
  for (std::size_t seat = 0; seat < ports_.size(); ++seat) {
    if (is_plugged(seat)) ports_[seat]->begin_multi_player(words, ports_.size(), is_dropped);
  }
}

void Cable::transfer_normal(std::size_t master) {
  const auto takes_part = [&](const SerialPort* port) {
    return port == ports_[master].get() ||
           (port->mode() == ports_[master]->mode() && port->awaits_clock());
  };
  const bool is_dropped = drops_transfer();
  std::array<std::optional<std::uint32_t>, max_consoles> incoming;
  for (std::size_t seat = 0; seat < ports_.size(); ++seat) {
    const bool hears_clock = seat == master || (is_plugged(seat) && is_plugged(master));
    if (!hears_clock || !takes_part(ports_[seat].get())) continue;
    const SerialPort* feeder = is_dropped ? nullptr : feeder_of(seat);
    incoming[seat] = feeder != nullptr && takes_part(feeder)     ? feeder->outgoing_bits()
                     : feeder == nullptr || feeder->so_is_high() ? UINT32_MAX
                                                                 : 0;
  }
  const std::int32_t cycles = ports_[master]->cycles_for_its_bits();
  for (std::size_t seat = 0; seat < ports_.size(); ++seat) {
    if (incoming[seat]) ports_[seat]->begin_normal(*incoming[seat], cycles);
  }
}

void Cable::set_plugged(std::size_t seat, bool plugged) {
  state_.unplugged = plugged ? state_.unplugged & ~(1U << seat) : state_.unplugged | 1U << seat;
  show_lines();
}

void Cable::keep_errors() {
  for (const auto& port : ports_) port->keep_errors();
}

std::optional<Cable::UncarriedPort> Cable::uncarried_port() const {
  for (std::size_t seat = 0; seat < ports_.size(); ++seat) {
    if (const auto mode = ports_[seat]->uncarried_mode()) return UncarriedPort{seat, *mode};
  }
  return std::nullopt;
}

void Cable::save(Bytes& snapshot) const {
  put(snapshot, state_);
  for (const auto& port : ports_) port->save(snapshot);
}

void Cable::load(ByteView& snapshot) {
  take(snapshot, state_);
  for (const auto& port : ports_) port->load(snapshot);
}

}  // namespace framelock::emulator
