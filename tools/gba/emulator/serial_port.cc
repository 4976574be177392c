#include "tools/gba/emulator/serial_port.h"

#include <algorithm>
#include <array>

namespace framelock::emulator {
namespace {

// These are the bits of SIOCNT.
constexpr unsigned start_bit = 1 << 7;
constexpr unsigned raises_interrupt = 1 << 14;

namespace multi_player {
constexpr unsigned baud_rate = 3;
constexpr unsigned is_child = 1 << 2;
constexpr unsigned all_ready = 1 << 3;
constexpr int seat_shift = 4;
constexpr unsigned error = 1 << 6;
constexpr unsigned read_only = 0x00FC;

constexpr std::array<std::int64_t, 4> bits_per_second{9600, 38'400, 57'600, 115'200};
constexpr std::int64_t bits_per_word = 18;  // with its start and stop bits
// The parent waits so long for a child that is not there. GBATEK gives no figure, and
// this is that of mGBA's later versions.
constexpr std::int32_t timeout_cycles = 512;

// Returns the cycles from the start of a transfer to the end of so many words.
std::int32_t cycles_for(unsigned words, unsigned rate) {
  const std::int64_t baud = bits_per_second.at(rate);
  return static_cast<std::int32_t>((words * bits_per_word * cycles_per_second + baud / 2) / baud);
}
}  // namespace multi_player

namespace normal {
constexpr unsigned own_clock = 1 << 0;
constexpr unsigned fast_clock = 1 << 1;
constexpr unsigned si = 1 << 2;
constexpr unsigned so_when_idle = 1 << 3;
}  // namespace normal

// These are the bits of RCNT.
namespace pin {
constexpr unsigned sc = 1 << 0;
constexpr unsigned sd = 1 << 1;
constexpr unsigned si = 1 << 2;
constexpr unsigned so = 1 << 3;
constexpr unsigned all = 0x000F;
}  // namespace pin
constexpr unsigned output_pins = 0x00F0;  // in general-purpose mode

unsigned bit(bool is_set, unsigned mask) { return is_set ? mask : 0; }

}  // namespace

SerialPort::SerialPort(Console& console, std::size_t seat)
    : GBASIODriver{.p = &board_of(console.core()).sio,
                   .unload = leave_mode,
                   .writeRegister = write},
      console_(console),
      gba_(board_of(console.core())),
      seat_(seat) {
  gba_.sio.drivers = {.normal = this, .multiplayer = this};
  gba_.sio.activeDriver = driver_for_mode(gba_.sio);
}

SerialPort::~SerialPort() {
  gba_.sio.drivers = {};
  gba_.sio.activeDriver = nullptr;
}

SerialPort::Mode SerialPort::mode() const {
  switch (gba_.sio.mode) {
    case SIO_MULTI: return Mode::multi_player;
    case SIO_NORMAL_8: return Mode::normal_8;
    case SIO_NORMAL_32: return Mode::normal_32;
    default: return Mode::other;
  }
}

std::optional<std::string_view> SerialPort::uncarried_mode() const {
  if (gba_.sio.mode == SIO_UART) return "UART";
  if (gba_.sio.mode == SIO_JOYBUS) return "JOY Bus";
  // With every pin an input, this mode is how a port is switched off.
  if (gba_.sio.mode == SIO_GPIO && (gba_.sio.rcnt & output_pins) != 0) return "general-purpose";
  return std::nullopt;
}

std::uint16_t SerialPort::outgoing_word() const { return gba_.memory.io[REG_SIOMLT_SEND / 2]; }

bool SerialPort::supplies_clock() const {
  return (mode() == Mode::normal_8 || mode() == Mode::normal_32) &&
         (gba_.sio.siocnt & normal::own_clock) != 0;
}

bool SerialPort::awaits_clock() const {
  return !supplies_clock() && (gba_.sio.siocnt & start_bit) != 0 && !is_busy();
}

std::uint32_t SerialPort::outgoing_bits() const {
  const auto& io = gba_.memory.io;
  if (mode() == Mode::normal_8) return io[REG_SIODATA8 / 2] & 0xFF;
  return io[REG_SIODATA32_LO / 2] | std::uint32_t{io[REG_SIODATA32_HI / 2]} << 16;
}

std::int32_t SerialPort::cycles_for_its_bits() const {
  return (mode() == Mode::normal_8 ? 8 : 32) *
         ((gba_.sio.siocnt & normal::fast_clock) != 0 ? 8 : 64);
}

void SerialPort::show(Lines lines) {
  state_.lines = lines;
  update_status();
}

// In multi-player mode each console pulls SO low once it has sent its word, which tells the next.
unsigned SerialPort::pins() const {
  if (mode() == Mode::other) return 0;
  const unsigned clock = bit(!is_busy(), pin::sc);
  if (mode() != Mode::multi_player) {
    return clock | bit(state_.lines.si_is_high, pin::si) | bit(state_.so_is_high, pin::so);
  }
  const std::size_t sent = is_busy() ? state_.words_sent : 0;
  return clock | bit(state_.lines.all_ready, pin::sd) |
         bit(!state_.lines.is_parent && (seat_ == 0 || sent < seat_), pin::si) |
         bit(sent <= seat_, pin::so);
}

void SerialPort::update_status() {
  gba_.sio.rcnt = (gba_.sio.rcnt & ~pin::all) | pins();
  std::uint16_t& control = gba_.sio.siocnt;
  if (mode() == Mode::multi_player) {
    using namespace multi_player;
    control = (control & ~read_only) | bit(!state_.lines.is_parent, is_child) |
              bit(state_.lines.all_ready, all_ready) | bit(state_.knows_seat, seat_ << seat_shift) |
              bit(state_.has_error, error) | bit(is_busy(), start_bit);
  } else if (mode() != Mode::other) {
    control = (control & ~normal::si) | bit(state_.lines.si_is_high, normal::si);
  }
}

std::uint16_t SerialPort::write(GBASIODriver* driver, std::uint32_t address, std::uint16_t value) {
  auto& port = *static_cast<SerialPort*>(driver);
  if (address == REG_SIOCNT) return port.write_control(value);
  if (address == REG_RCNT) {
    port.before_change();
    port.after_change();
    port.update_status();
  }
  return value;
}

bool SerialPort::leave_mode(GBASIODriver* driver) {
  auto& port = *static_cast<SerialPort*>(driver);
  port.done_.clear();
  port.state_.has_error = false;
  port.state_.so_is_high = true;
  port.gba_.sio.rcnt &= ~pin::all;
  return true;
}

std::uint16_t SerialPort::write_control(std::uint16_t value) {
  before_change();
  const bool starts = (value & start_bit) != 0;
  gba_.sio.siocnt = value;
  if (mode() != Mode::multi_player) {
    // A console that has said it is ready keeps SO low until its bits have gone.
    state_.so_is_high = (value & normal::so_when_idle) != 0 && (state_.so_is_high || !starts);
    if (!starts) done_.clear();
  }
  after_change();
  const bool leads = mode() == Mode::multi_player ? state_.lines.is_parent && state_.lines.all_ready
                                                  : supplies_clock();
  if (starts && leads && !is_busy()) on_start();
  update_status();
  return gba_.sio.siocnt;
}

void SerialPort::begin_multi_player(const MultiPlayerWords& incoming, std::size_t console_count,
                                    bool is_faulty) {
  state_.incoming = incoming;
  state_.is_faulty = is_faulty;
  state_.console_count = static_cast<std::uint8_t>(console_count);
  state_.words_sent = 0;
  std::fill_n(&gba_.memory.io[REG_SIOMULTI0 / 2], incoming.size(), absent_word);
  await_next_word(0);
  update_status();
}

// After the last word, this waits for the timeout.
void SerialPort::await_next_word(std::int32_t cycles_late) {
  using namespace multi_player;
  const unsigned sent = state_.words_sent;
  const unsigned rate = gba_.sio.siocnt & baud_rate;
  const std::int32_t cycles = sent < state_.console_count
                                  ? cycles_for(sent + 1, rate) - cycles_for(sent, rate)
                                  : timeout_cycles;
  done_.set(cycles - cycles_late);
}

void SerialPort::advance_transfer(std::int32_t cycles_late) {
  std::uint8_t& sent = state_.words_sent;
  if (mode() != Mode::multi_player || sent == state_.console_count) {
    return finish_transfer(cycles_late);
  }
  gba_.memory.io[REG_SIOMULTI0 / 2 + sent] = state_.incoming.at(sent);
  if (++sent == state_.incoming.size()) return finish_transfer(cycles_late);
  await_next_word(cycles_late);
  update_status();
}

void SerialPort::begin_normal(std::uint32_t incoming, std::int32_t cycles) {
  state_.incoming = {static_cast<std::uint16_t>(incoming),
                     static_cast<std::uint16_t>(incoming >> 16)};
  done_.set(cycles);
  update_status();
}

void SerialPort::finish_transfer(std::int32_t cycles_late) {
  auto& io = gba_.memory.io;
  if (mode() == Mode::other) return;
  if (mode() == Mode::multi_player) {
    state_.knows_seat = true;
    state_.has_error = state_.is_faulty || (state_.has_error && keeps_errors_);
  } else {
    before_change();
    if (mode() == Mode::normal_8) io[REG_SIODATA8 / 2] = state_.incoming[0] & 0xFF;
    if (mode() == Mode::normal_32)
      std::copy_n(state_.incoming.begin(), 2, &io[REG_SIODATA32_LO / 2]);
    gba_.sio.siocnt &= ~start_bit;
    state_.so_is_high = (gba_.sio.siocnt & normal::so_when_idle) != 0;
    after_change();
  }
  update_status();
  if ((gba_.sio.siocnt & raises_interrupt) != 0) GBARaiseIRQ(&gba_, GBA_IRQ_SIO, cycles_late);
}

void SerialPort::save(Bytes& snapshot) const {
  put(snapshot, state_, is_busy(), is_busy() ? done_.cycles_left() : 0);
}

void SerialPort::load(ByteView& snapshot) {
  bool was_busy = false;
  std::int32_t cycles_left = 0;
  take(snapshot, state_, was_busy, cycles_left);
  if (was_busy) done_.set(cycles_left);
}

}  // namespace framelock::emulator
