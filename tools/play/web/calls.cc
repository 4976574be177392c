#include "tools/play/web/calls.h"

#include "tools/base/error.h"

namespace framelock::web {
namespace {

Json constants() {
  return {{"framesPerSecond", double{emulator::cycles_per_second} / emulator::cycles_per_frame},
          {"samplesPerSecond", emulator::Console::samples_per_second},
          {"maxRomBytes", emulator::max_rom_bytes},
          {"maxSaveBytes", protocol::max_save_bytes}};
}

play::Request request_named(const std::string& name) {
  if (name == "quit") return play::Request::quit;
  return name == "freeze" ? play::Request::freeze : play::Request::restart;
}

}  // namespace

std::string Calls::call(std::string_view request, std::string_view bytes) try {
  return text_of({{"value", perform(Json::parse(request), bytes)}});
} catch (const std::bad_alloc&) {
  return text_of({{"error", "this device has too little memory for the game"}});
} catch (const std::exception& error) {
  return text_of({{"error", error.what()}});
}

Json Calls::perform(const Json& request, std::string_view bytes) {
  const std::string call = request.at("call");
  const auto text = [&](const char* key) { return request.value(key, ""); };
  const bool has_bytes = request.value("hasBytes", false);
  const auto seating = [&] {
    return Browser::Seating{text("name"),
                            has_bytes ? std::optional(std::string(bytes)) : std::nullopt,
                            request.value("sharesSave", false)};
  };

  if (call == "status") return status_of(browser_);
  if (call == "picture") return picture(request.at("screen"));
  if (call == "takeSound") return take_sound();
  if (call == "constants") return constants();
  if (call == "openOwnGame") return info_of(browser_.open(WebGame::built_in()));
  if (call == "openSiteGame") return info_of(browser_.open(WebGame::parse(bytes)));
  if (call == "openRom") {
    return info_of(browser_.open(
        {std::make_shared<machines::PortableRom>(text("name"), protocol::as_bytes(bytes))}));
  }
  if (call == "openRoomGame") {
    return info_of(browser_.open_room_game(has_bytes ? std::optional(protocol::as_bytes(bytes))
                                                     : std::nullopt));
  }
  if (call == "romBytes") {
    const auto& rom = browser_.game().rom;
    return place_of(std::as_bytes(rom ? rom->image.bytes() : emulator::ByteView()));
  }
  if (call == "recording") {
    recording_ = browser_.recording();
    return recording_ ? json_of(*recording_) : nullptr;
  }

  if (call == "update") {
    browser_.update();
  } else if (call == "hold") {
    browser_.hold(
        {static_cast<std::uint16_t>(request.value("buttons", 0) & sim::Pad::all_buttons)});
  } else if (call == "checkSave") {
    check_save(bytes);
  } else if (call == "lookUp") {
    browser_.look_up(text("code"));
  } else if (call == "download") {
    browser_.download();
  } else if (call == "play") {
    browser_.play(seating().save);
  } else if (call == "host") {
    browser_.host(seating(), {request.at("players"), request.value("sharesRom", false),
                              request.value("level", 0U)});
  } else if (call == "join") {
    browser_.join(seating(), text("code"), text("ticket"));
  } else if (call == "watch") {
    browser_.watch(text("code"));
  } else if (call == "request") {
    browser_.request(request_named(text("what")));
  } else if (call == "stop") {
    browser_.stop();
  } else {
    throw InputError("the module has no function " + call);
  }
  return nullptr;
}

Json Calls::picture(std::size_t screen) {
  constexpr std::uint32_t opaque = 0xFF00'0000;
  const play::Session* session = browser_.session();
  if (session == nullptr || screen >= session->screens()) return nullptr;
  const std::span<const std::uint32_t> pixels = session->picture(screen);
  if (pixels.empty()) return nullptr;
  picture_.assign(pixels.begin(), pixels.end());
  for (std::uint32_t& pixel : picture_) pixel |= opaque;
  return place_of(std::as_bytes(std::span(picture_.data(), picture_.size())));
}

Json Calls::take_sound() {
  sound_ = browser_.session() != nullptr ? browser_.session()->take_sound()
                                         : std::vector<std::int16_t>();
  return place_of(std::as_bytes(std::span(sound_.data(), sound_.size())));
}

}  // namespace framelock::web
