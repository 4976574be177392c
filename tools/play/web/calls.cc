#include "tools/play/web/calls.h"

#include <algorithm>
#include <array>

#include "tools/base/error.h"
#include "tools/play/web/answers.h"

namespace framelock::web {
namespace {

struct Call {
  Browser& browser;
  const Arguments& arguments;
  Answer& answer;

  Browser::Seating seating() const {
    return {arguments.text("name"), arguments.bytes("save"), arguments.number("sharesSave") != 0};
  }

  client::SocketId socket() const { return arguments.number("id"); }
  void open(WebGame game) const { write_game_info(browser.open(std::move(game)), answer); }
};

void write_constants(const Call& call) {
  call.answer.number("framesPerSecond",
                     double{emulator::cycles_per_second} / emulator::cycles_per_frame);
  call.answer.number("samplesPerSecond", emulator::Console::samples_per_second);
  call.answer.number("maxRomBytes", emulator::max_rom_bytes);
  call.answer.number("maxSaveBytes", protocol::max_save_bytes);
}

void open_rom(const Call& call) {
  const std::string rom = call.arguments.text("rom");
  call.open({std::make_shared<machines::PortableRom>(call.arguments.text("name"),
                                                     protocol::as_bytes(rom))});
}

void open_room_game(const Call& call) {
  const std::optional<std::string> rom = call.arguments.bytes("rom");
  write_game_info(
      call.browser.open_room_game(rom ? std::optional(protocol::as_bytes(*rom)) : std::nullopt),
      call.answer);
}

void write_rom(const Call& call) {
  const auto& rom = call.browser.game().rom;
  call.answer.bytes("bytes", std::as_bytes(rom ? rom->image.bytes() : emulator::ByteView()));
}

void host(const Call& call) {
  const Arguments& given = call.arguments;
  call.browser.host(call.seating(), {given.number("players"), given.number("sharesRom") != 0,
                                     given.number("level")});
}

void join(const Call& call) {
  call.browser.join(call.seating(), call.arguments.text("code"), call.arguments.text("ticket"));
}

void request(const Call& call) {
  const std::string what = call.arguments.text("what");
  using play::Request;
  call.browser.request(what == "quit"     ? Request::quit
                       : what == "freeze" ? Request::freeze
                                          : Request::restart);
}

void hold(const Call& call) {
  call.browser.hold(
      {static_cast<std::uint16_t>(call.arguments.number("buttons") & sim::Pad::all_buttons)});
}

void write_picture(const Call& call) {
  constexpr std::uint32_t opaque = 0xFF00'0000;
  const play::Session* session = call.browser.session();
  const std::size_t screen = call.arguments.number("screen");
  if (session == nullptr || screen >= session->screens() || session->picture(screen).empty())
    return;
  std::vector pixels(session->picture(screen).begin(), session->picture(screen).end());
  for (std::uint32_t& pixel : pixels) pixel |= opaque;
  call.answer.bytes("bytes", std::as_bytes(std::span<const std::uint32_t>(pixels)));
}

void write_sound(const Call& call) {
  play::Session* session = call.browser.session();
  const auto samples = session != nullptr ? session->take_sound() : std::vector<std::int16_t>();
  call.answer.bytes("bytes", std::as_bytes(std::span<const std::int16_t>(samples)));
}

void write_take(const Call& call) {
  if (const auto recording = call.browser.recording()) write_recording(*recording, call.answer);
}

struct Function {
  std::string_view name;
  void (*perform)(const Call&);
};

constexpr std::array<Function, 24> functions{{
    {"constants", write_constants},
    {"openOwnGame", [](const Call& call) { call.open(WebGame::built_in()); }},
    {"openSiteGame",
     [](const Call& call) { call.open(WebGame::parse(call.arguments.text("game"))); }},
    {"openRom", open_rom},
    {"openRoomGame", open_room_game},
    {"romBytes", write_rom},
    {"checkSave", [](const Call& call) { check_save(call.arguments.text("save")); }},
    {"lookUp", [](const Call& call) { call.browser.look_up(call.arguments.text("code")); }},
    {"play", [](const Call& call) { call.browser.play(call.arguments.bytes("save")); }},
    {"host", host},
    {"join", join},
    {"watch", [](const Call& call) { call.browser.watch(call.arguments.text("code")); }},
    {"stop", [](const Call& call) { call.browser.stop(); }},
    {"download", [](const Call& call) { call.browser.download(); }},
    {"request", request},
    {"hold", hold},
    {"update", [](const Call& call) { call.browser.update(); }},
    {"status", [](const Call& call) { write_status(call.browser, call.answer); }},
    {"picture", write_picture},
    {"takeSound", write_sound},
    {"recording", write_take},
    {"socketOpened", [](const Call& call) { call.browser.on_open(call.socket()); }},
    {"socketReceived",
     [](const Call& call) {
       call.browser.on_message(call.socket(), call.arguments.text("bytes"));
     }},
    {"socketClosed", [](const Call& call) { call.browser.on_close(call.socket()); }},
}};

}  // namespace

void perform_call(Browser& browser, const Arguments& arguments, Answer& answer) {
  const std::string name = arguments.text("call");
  const auto found = std::ranges::find(functions, name, &Function::name);
  if (found == functions.end()) throw InputError("the module has no function " + name);
  found->perform({browser, arguments, answer});
}

}  // namespace framelock::web
