// The only file that uses mGBA's serial driver interface, which changes after version 0.10.

#include "tools/emulator/serial.h"

// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

#include <algorithm>

namespace framelock::emulator {
namespace {

// SIOCNT's bits.
constexpr unsigned baud_rate = 3;
constexpr unsigned is_child = 1 << 2;
constexpr unsigned all_ready = 1 << 3;
constexpr int seat_shift = 4;
constexpr unsigned busy = 1 << 7;
constexpr unsigned raises_interrupt = 1 << 14;
constexpr unsigned read_only = 0x00FC;

// Something that happens at a cycle of one console's time.
class Alarm {
 public:
  Alarm(mTiming& timing, std::function<void(std::int32_t cycles_late)> action)
      : timing_(timing), action_(std::move(action)) {}
  Alarm(const Alarm&) = delete;
  ~Alarm() { mTimingDeschedule(&timing_, &event_); }

  bool is_set() const { return mTimingIsScheduled(&timing_, &event_); }

  void set(std::int32_t cycles) {
    mTimingDeschedule(&timing_, &event_);
    mTimingSchedule(&timing_, &event_, cycles);
  }

 private:
  static void ring(mTiming*, void* alarm, std::uint32_t cycles_late) {
    static_cast<Alarm*>(alarm)->action_(static_cast<std::int32_t>(cycles_late));
  }

  mTiming& timing_;
  std::function<void(std::int32_t)> action_;
  mTimingEvent event_{.context = this, .callback = ring, .name = "framelock", .priority = 0x80};
};

}  // namespace

// One console's end of a cable.
class SerialPort : GBASIODriver {
 public:
  SerialPort(Console& console, std::size_t seat)
      : GBASIODriver{.writeRegister = write},
        core_(console.core()),
        gba_(*static_cast<GBA*>(core_.board)),
        seat_(seat),
        plugged_at_(static_cast<std::uint32_t>(mTimingCurrentTime(&gba_.timing))) {
    GBASIOSetDriver(&gba_.sio, this, SIO_MULTI);
  }

  ~SerialPort() { GBASIOSetDriver(&gba_.sio, nullptr, SIO_MULTI); }

  bool is_listening() const { return gba_.sio.mode == SIO_MULTI; }
  link::Word outgoing() const { return gba_.memory.io[REG_SIOMLT_SEND / 2]; }

  // Cycles since it was plugged in. It wraps, so only differences mean anything.
  std::uint32_t time() const {
    return static_cast<std::uint32_t>(mTimingCurrentTime(&gba_.timing)) - plugged_at_;
  }

  void run_frame() { core_.runFrame(&core_); }

  void run_until(std::uint32_t end) {
    const auto cycles = static_cast<std::int32_t>(end - time());
    if (cycles <= 0) return;
    for (stop_.set(cycles); stop_.is_set();) core_.runLoop(&core_);
  }

  void begin_transfer(const link::Words& words, std::size_t console_count) {
    incoming_ = words;
    gba_.sio.siocnt |= busy;
    done_.set(GBASIOCyclesPerTransfer[gba_.sio.siocnt & baud_rate][console_count - 1]);
  }

  // Calls `on_start` at the pace of a parent, for a child that has none.
  void start_regularly(std::int32_t cycles_late = 0) {
    if (is_listening()) on_start();
    pace_.set(std::int32_t{gba::cycles_per_frame} / link::transfers_per_frame - cycles_late);
  }

  bool plugged = true;
  std::function<bool()> is_ready = [] { return true; };
  std::function<void()> on_start;

 private:
  static std::uint16_t write(GBASIODriver* driver, std::uint32_t address, std::uint16_t value) {
    return address == REG_SIOCNT ? static_cast<SerialPort*>(driver)->write_control(value) : value;
  }

  std::uint16_t write_control(unsigned value) {
    const bool is_parent = plugged && seat_ == 0;
    const bool ready = plugged && is_ready();
    std::uint16_t& control = gba_.sio.siocnt;
    control = (value & ~read_only) | (control & read_only & ~(is_child | all_ready)) |
              (is_parent ? 0 : is_child) | (ready ? all_ready : 0);
    if ((value & busy) != 0 && is_parent && ready && !done_.is_set()) on_start();
    return control;
  }

  void finish_transfer(std::int32_t cycles_late) {
    if (!is_listening()) return;
    std::ranges::copy(incoming_, &gba_.memory.io[REG_SIOMULTI0 / 2]);
    std::uint16_t& control = gba_.sio.siocnt;
    control = (control & ~(busy | 3U << seat_shift)) | seat_ << seat_shift;
    if ((control & raises_interrupt) != 0) GBARaiseIRQ(&gba_, GBA_IRQ_SIO, cycles_late);
  }

  mCore& core_;
  GBA& gba_;
  std::size_t seat_;
  std::uint32_t plugged_at_;
  link::Words incoming_{};
  Alarm done_{gba_.timing, [this](std::int32_t late) { finish_transfer(late); }};
  Alarm pace_{gba_.timing, [this](std::int32_t late) { start_regularly(late); }};
  Alarm stop_{gba_.timing, [this](std::int32_t) { gba_.earlyExit = true; }};
};

// The parent leads. The others lag behind it, and catch up whenever it touches the cable.
Cable::Cable(std::span<Console* const> consoles) {
  for (Console* console : consoles) {
    ports_.push_back(std::make_unique<SerialPort>(*console, ports_.size()));
    ports_.back()->is_ready = [this] { return is_ready(); };
  }
  ports_[0]->on_start = [this] { transfer(); };
  ports_[0]->is_ready = [this] {
    catch_up();
    return is_ready();
  };
}

Cable::~Cable() = default;

void Cable::run_frame() {
  ports_[0]->run_frame();
  catch_up();
}

void Cable::set_plugged(std::size_t seat, bool plugged) { ports_[seat]->plugged = plugged; }

void Cable::catch_up() {
  for (const auto& child : std::span(ports_).subspan(1)) child->run_until(ports_[0]->time());
}

bool Cable::is_ready() const {
  return std::ranges::all_of(
      ports_, [](const auto& port) { return !port->plugged || port->is_listening(); });
}

void Cable::transfer() {
  link::Words words;
  words.fill(link::absent_word);
  for (std::size_t seat = 0; seat < ports_.size(); ++seat) {
    if (ports_[seat]->plugged) words[seat] = ports_[seat]->outgoing();
  }
  for (const auto& port : ports_) {
    if (port->plugged) port->begin_transfer(words, ports_.size());
  }
}

VirtualCable::VirtualCable(Console& console, std::size_t seat, std::size_t player_count,
                           Exchange exchange)
    : port_(std::make_unique<SerialPort>(console, seat)) {
  port_->on_start = [&port = *port_, player_count, exchange = std::move(exchange)] {
    port.begin_transfer(exchange(port.outgoing()), player_count);
  };
  if (seat != 0) port_->start_regularly();
}

VirtualCable::~VirtualCable() = default;

}  // namespace framelock::emulator
