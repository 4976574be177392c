// The protocol is that of the "Remote Protocol" appendix of gdb's manual.

#include "tools/inspect/debug/protocol.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/stretch.h"
#include "tools/inspect/debug/packets.h"

namespace framelock::debug {
namespace {

constexpr std::size_t max_breakpoints = 0x10000;
constexpr std::size_t max_watchpoints = 256;
constexpr std::size_t max_unanswered = 64;  // messages, beyond which no more are read

constexpr const char* ok = "OK";
constexpr const char* unsupported = "";
constexpr const char* malformed = "E01";
constexpr const char* no_memory = "E02";
constexpr const char* too_many = "E03";
constexpr std::string_view why_read_only =
    "a replay is read-only, as a write would make it another game; add a set line to the replay";

constexpr std::string_view monitor_help =
    "monitor frame    says which frame this is\n"
    "monitor goto T   makes the next continue go to the start of that frame, or of m:ss\n";

// Without an OS ABI, gdb would take the game for a Linux program.
std::string target_description() {
  std::string xml =
      R"(<?xml version="1.0"?><!DOCTYPE target SYSTEM "gdb-target.dtd"><target version="1.0">)"
      R"(<architecture>armv4t</architecture><osabi>none</osabi>)"
      R"(<feature name="org.gnu.gdb.arm.core">)";
  for (int number = 0; number <= 12; ++number)
    xml += fmt::format(R"(<reg name="r{}" bitsize="32"/>)", number);
  return xml + R"(<reg name="sp" bitsize="32" type="data_ptr"/><reg name="lr" bitsize="32"/>)"
               R"(<reg name="pc" bitsize="32" type="code_ptr"/><reg name="cpsr" bitsize="32"/>)"
               R"(</feature></target>)";
}

// The signals have gdb's own numbers.
std::string stop_reply(const Stop& stop) {
  constexpr std::array watch_names{"watch", "rwatch", "awatch"};
  const auto reply = [](int signal, std::string_view detail = {}) {
    return fmt::format("T{:02x}{}thread:1;", signal, detail);
  };
  constexpr int none = 0, sigint = 2, sigill = 4, sigtrap = 5, sigabrt = 6, sigsegv = 11;
  switch (stop.reason) {
    using enum Stop::Reason;
    case stepped:
    case breakpoint: break;
    case watchpoint:
      return reply(sigtrap,
                   fmt::format("{}:{:x};", watch_names[static_cast<std::size_t>(stop.hit.kind)],
                               stop.hit.address));
    case interrupted: return reply(sigint);
    case arrived: return reply(none);
    case history_begins: return reply(sigtrap, "replaylog:begin;");
    case history_ends: return reply(sigtrap, "replaylog:end;");
    case wild_jump: return reply(sigsegv);
    case bad_instruction: return reply(sigill);
    case panic: return reply(sigabrt);
  }
  return reply(sigtrap);
}

std::string hex_of_register(std::optional<std::uint32_t> value) {
  return value ? fmt::format("{:08x}", __builtin_bswap32(*value)) : "xxxxxxxx";
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

struct Extent {
  std::uint32_t start = 0;
  std::uint32_t size = 0;
};

// Parses "START,SIZE".
std::optional<Extent> parse_extent(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto start = parse_hex(text.substr(0, comma));
  const auto size = parse_hex(text.substr(comma + 1));
  return start && size ? std::optional(Extent{*start, *size}) : std::nullopt;
}

std::string read_description(std::string_view request) {
  if (!take_prefix(request, "target.xml:")) return malformed;
  const std::optional<Extent> extent = parse_extent(request);
  const std::string xml = target_description();
  if (!extent || extent->start > xml.size()) return malformed;
  const std::string piece = xml.substr(extent->start, extent->size);
  return (extent->start + piece.size() < xml.size() ? 'm' : 'l') + piece;
}

template <class Trap>
std::string change_trap(std::set<Trap>& traps, const Trap& trap, bool inserts, std::size_t most) {
  if (inserts && traps.size() >= most) return too_many;
  if (inserts) {
    traps.insert(trap);
  } else {
    traps.erase(trap);
  }
  return ok;
}

class Session {
 public:
  Session(Connection& connection, Debuggee& debuggee, const Warn& warn)
      : connection_(connection), debuggee_(debuggee), warn_(warn) {}

  Ending run() {
    while (!ending_) {
      if (!inbox_.empty()) {
        const Message message = std::move(inbox_.front());
        inbox_.pop_front();
        handle(message);
      } else if (!accept(connection_.receive())) {
        ending_ = Ending::lost;
      }
    }
    return *ending_;
  }

 private:
  // Returns false if the peer has gone or speaks HTTP. Any web page can post to a local port, and
  // could put packets in the body.
  bool accept(const std::optional<std::string>& bytes) {
    if (!bytes) return false;
    for (const char byte : *bytes) {
      const bool is_first = !std::exchange(has_heard_, true);
      if (is_first && std::isupper(static_cast<unsigned char>(byte)) != 0) return false;
      if (std::optional<Message> message = reader_.add(byte)) inbox_.push_back(*std::move(message));
    }
    return true;
  }

  bool is_interrupted() {
    if (inbox_.size() < max_unanswered && !accept(connection_.poll())) ending_ = Ending::lost;
    const auto is_ctrl_c = [](const Message& each) {
      return each.kind == Message::Kind::interrupt;
    };
    return std::erase_if(inbox_, is_ctrl_c) > 0 || ending_;
  }

  void handle(const Message& message) {
    if (message.kind == Message::Kind::damaged && sends_acks_) connection_.send("-");
    if (message.kind == Message::Kind::resend && sends_acks_) connection_.send(last_sent_);
    if (message.kind != Message::Kind::packet) return;
    connection_.confirm();
    if (sends_acks_) connection_.send("+");
    if (message.data == "k") {
      ending_ = Ending::killed;
    } else {
      send(answer(message.data));
    }
  }

  void send(std::string_view data) { connection_.send(last_sent_ = framed(data)); }
  void print(std::string_view text) { send('O' + to_hex(text.substr(0, max_packet_bytes / 4))); }

  std::string answer(std::string_view packet) {
    if (packet.empty()) return unsupported;
    const std::string_view rest = packet.substr(1);
    switch (packet.front()) {
      case '?': return stop_reply(last_stop_);
      case 'g': return read_registers();
      case 'p': return read_register(rest);
      case 'm': return read_memory(rest);
      case 'G':
      case 'P':
      case 'M':
      case 'X': return refuse_write();
      case 'Z':
      case 'z': return change_traps(rest, /*inserts=*/packet.front() == 'Z');
      case 'c':
      case 's':
      case 'C':
      case 'S': return act(packet);
      case 'b': return rest == "c" || rest == "s" ? resume(true, rest == "s") : unsupported;
      case 'H':
      case 'T': return ok;
      case 'D': ending_ = Ending::detached; return ok;
      default: return answer_named(packet);
    }
  }

  std::string answer_named(std::string_view packet) {
    if (packet.starts_with("qSupported")) {
      return fmt::format(
          "PacketSize={:x};qXfer:features:read+;QStartNoAckMode+;vContSupported+;"
          "ReverseContinue+;ReverseStep+",
          max_packet_bytes);
    }
    if (take_prefix(packet, "qXfer:features:read:")) return read_description(packet);
    if (take_prefix(packet, "qRcmd,")) return monitor(packet);
    if (take_prefix(packet, "vCont;")) return act(packet.substr(0, packet.find_first_of(":;")));
    if (packet == "vCont?") return "vCont;c;C;s;S";
    if (packet == "qC") return "QC1";
    if (packet == "qfThreadInfo") return "m1";
    if (packet == "qsThreadInfo") return "l";
    if (packet.starts_with("qAttached")) return "1";
    if (packet == "QStartNoAckMode") {
      sends_acks_ = false;
      return ok;
    }
    if (packet.starts_with("vKill")) {
      ending_ = Ending::killed;
      return ok;
    }
    return unsupported;
  }

  std::string read_registers() const {
    std::string hex;
    for (const auto value : debuggee_.registers()) hex += hex_of_register(value);
    return hex;
  }

  std::string read_register(std::string_view request) const {
    const RegisterValues values = debuggee_.registers();
    const std::optional<std::uint32_t> number = parse_hex(request);
    return number && *number < values.size() ? hex_of_register(values[*number]) : malformed;
  }

  // A reply may hold fewer bytes than were asked for.
  std::string read_memory(std::string_view request) const {
    const std::optional<Extent> extent = parse_extent(request);
    if (!extent) return malformed;
    std::string bytes;
    for (std::uint32_t i = 0; i < std::min<std::size_t>(extent->size, max_packet_bytes / 2); ++i) {
      const std::optional<std::uint8_t> byte = debuggee_.read(extent->start + i);
      if (!byte) break;
      bytes += static_cast<char>(*byte);
    }
    return bytes.empty() ? no_memory : to_hex(bytes);
  }

  std::string refuse_write() {
    if (!std::exchange(has_warned_, true)) warn_(why_read_only);
    return fmt::format("E.{}", why_read_only);
  }

  // The request is "TYPE,ADDRESS,SIZE". Types 0 and 1 are breakpoints, and 2 to 4 are watchpoints.
  std::string change_traps(std::string_view request, bool inserts) {
    if (request.size() < 2 || request[1] != ',') return malformed;
    const int type = request[0] - '0';
    if (type < 0 || type > 4) return unsupported;
    const std::optional<Extent> extent = parse_extent(request.substr(2));
    if (!extent) return malformed;
    if (type < 2)
      return change_trap(motion_.breakpoints, extent->start & ~1U, inserts, max_breakpoints);
    const Watchpoint watchpoint{static_cast<Watchpoint::Kind>(type - 2), extent->start,
                                extent->size};
    return change_trap(motion_.watchpoints, watchpoint, inserts, max_watchpoints);
  }

  // A capital letter comes with a signal, which a game cannot take. An address would be a jump.
  std::string act(std::string_view action) {
    const char letter = action.empty() ? '\0' : to_lower(action.front());
    if (letter != 'c' && letter != 's') return malformed;
    if (action.size() > (letter == action.front() ? 1 : 3)) return refuse_write();
    return resume(/*is_backward=*/false, letter == 's');
  }

  std::string resume(bool is_backward, bool is_step) {
    // An ARM watchpoint stops before its access, so gdb takes it out and steps once. The debuggee
    // is past the access already, so that step goes nowhere.
    const bool passes_watchpoint = last_stop_.reason == Stop::Reason::watchpoint && is_step &&
                                   is_backward == motion_.is_backward;
    const auto polls = [this] { return is_interrupted(); };
    motion_.is_backward = is_backward;
    motion_.is_step = is_step;
    if (passes_watchpoint) {
      last_stop_ = {};
    } else if (destination_ && !is_step) {
      last_stop_ = debuggee_.go_to(*std::exchange(destination_, std::nullopt), polls);
    } else {
      last_stop_ = debuggee_.resume(motion_, polls);
    }
    if (!last_stop_.fault.empty()) print(last_stop_.fault + '\n');
    return stop_reply(last_stop_);
  }

  std::string monitor(std::string_view hex) {
    const std::optional<std::string> line = from_hex(hex);
    if (!line) return malformed;
    std::string_view rest = *line;
    const std::string_view command = take_word(rest);
    if (command == "goto") {
      print(plan_move(rest));
    } else if (command == "frame" && trim(rest).empty()) {
      print(describe_frame());
    } else {
      print(monitor_help);
    }
    return ok;
  }

  std::string describe_frame() const {
    const std::int64_t frame = debuggee_.frame();
    const std::uint32_t last = debuggee_.last_frame();
    if (frame < 1) return fmt::format("{} before frame 1\n", counted(1 - frame, "frame"));
    if (frame > last) return fmt::format("the end of the replay, after frame {}\n", last);
    return fmt::format("frame {} of {}\n", frame, last);
  }

  // gdb keeps what it has read until it next resumes, so the move must wait for that.
  std::string plan_move(std::string_view moment) try {
    const std::uint32_t frame = formats::parse_moment("goto", trim(moment));
    if (frame > debuggee_.last_frame())
      return fmt::format("there is no frame {}; the last is {}\n", frame, debuggee_.last_frame());
    destination_ = frame;
    return fmt::format("continue will go to frame {}\n", frame);
  } catch (const InputError& error) {
    return fmt::format("{}\n", error.what());
  }

  Connection& connection_;
  Debuggee& debuggee_;
  const Warn& warn_;
  PacketReader reader_;
  std::deque<Message> inbox_;
  std::string last_sent_;
  Motion motion_;
  Stop last_stop_;
  std::optional<std::uint32_t> destination_;
  std::optional<Ending> ending_;
  bool sends_acks_ = true;
  bool has_heard_ = false;
  bool has_warned_ = false;
};

}  // namespace

Ending serve(Connection& connection, Debuggee& debuggee, const Warn& warn) {
  return Session(connection, debuggee, warn).run();
}

}  // namespace framelock::debug
