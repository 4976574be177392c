#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "tools/gba/emulator/console.h"
#include "tools/gba/emulator/timer.h"

namespace framelock::emulator {

// One console's link port: its registers, and the transfer that is under way. Whatever it is
// plugged into decides when a transfer starts and what arrives.
class SerialPort : GBASIODriver {
 public:
  enum class Mode : std::uint8_t { multi_player, normal_8, normal_32, other };

  // What the other consoles show on its input pins.
  struct Lines {
    bool is_parent = false;
    bool all_ready = false;
    bool si_is_high = true;  // in normal mode
  };

  SerialPort(Console& console, std::size_t seat);
  ~SerialPort();
  SerialPort(const SerialPort&) = delete;
  SerialPort& operator=(const SerialPort&) = delete;

  Console& console() const { return console_; }
  Mode mode() const;

  // Returns the name of the port's mode, if it sends in a mode that the cable does not carry.
  std::optional<std::string_view> uncarried_mode() const;

  bool is_busy() const { return done_.is_set(); }
  std::uint16_t outgoing_word() const;

  // These are for normal mode.
  bool supplies_clock() const;
  bool awaits_clock() const;
  bool so_is_high() const { return state_.so_is_high; }
  std::uint32_t outgoing_bits() const;
  std::int32_t cycles_for_its_bits() const;

  // The game reads its registers with no hook, so they are kept up to date.
  void show(Lines lines);

  void begin_multi_player(const MultiPlayerWords& incoming, std::size_t console_count,
                          bool is_faulty = false);
  void begin_normal(std::uint32_t incoming, std::int32_t cycles);

  // From now on a faulty transfer leaves the error bit set until the game resets the port.
  void keep_errors() { keeps_errors_ = true; }

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

  std::function<void()> before_change = [] {};  // of what other consoles can see of it
  std::function<void()> after_change = [] {};
  std::function<void()> on_start = [] {};  // as the parent, or with its own clock

 private:
  struct State {
    MultiPlayerWords incoming{};
    Lines lines;
    bool so_is_high = true;
    bool knows_seat = false;  // as it does after a transfer
    bool is_faulty = false;   // the transfer under way
    bool has_error = false;
    std::uint8_t console_count = 0;
    std::uint8_t words_sent = 0;  // of the multi-player transfer under way
    std::uint8_t unused = 0;      // so that no byte of a snapshot is left to chance
  };

  static std::uint16_t write(GBASIODriver* driver, std::uint32_t address, std::uint16_t value);
  static bool leave_mode(GBASIODriver* driver);

  std::uint16_t write_control(std::uint16_t value);
  void await_next_word(std::int32_t cycles_late);
  void advance_transfer(std::int32_t cycles_late);
  void finish_transfer(std::int32_t cycles_late);
  unsigned pins() const;
  void update_status();

  Console& console_;
  GBA& gba_;
  std::size_t seat_;
  bool keeps_errors_ = false;
  State state_;
  Timer done_{gba_.timing, [this](std::int32_t late) { advance_transfer(late); }};
};

}  // namespace framelock::emulator
