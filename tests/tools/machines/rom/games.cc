#include "tests/tools/machines/rom/games.h"

#include <fmt/core.h>

#include "third_party/catch2.h"
#include "tools/base/error.h"

namespace framelock::testing {

std::string path_of_build(std::string_view name) {
  return std::filesystem::absolute("tests/tools/machines/rom") / name;
}

RomGame::RomGame(std::string_view game_file, std::string_view setup) {
  scratch.write("game.toml", game_file);
  scratch.write("setup.replay", setup);
}

RomGame RomGame::walker(std::string_view build, std::string_view head, std::string_view tail) {
  return {fmt::format("rom = '{}'\nsetup = 'setup.replay'\n{}\n[watch]\n"
                      "x = {{ path = 'hero.pos.x', scale = 256 }}\n"
                      "y = {{ symbol = 'hero', offset = 4, type = 's32', scale = 256 }}\n{}\n",
                      path_of_build(fmt::format("walker-{}.elf", build)), head, tail),
          "5 -\n1 START\nwait x == 16\n"};
}

RomGame RomGame::link() {
  return {fmt::format("rom = '{}'\n[watch]\nfirst = 'link.heard[0]'\nsecond = 'link.heard[1]'\n"
                      "third = 'link.heard[2]'\nfourth = 'link.heard[3]'\nsum = 'link.sum'\n"
                      "transfers = 'link.transfers'\nerrors = 'link.errors'\nseat = 'link.seat'\n",
                      path_of_build("link.elf")),
          ""};
}

machines::Playable RomGame::load(std::string_view lines,
                                 const std::vector<std::string>& sets) const {
  std::vector<formats::Override> overrides;
  overrides.reserve(sets.size());
  for (const std::string& set : sets) overrides.push_back(formats::Override::parse(set));
  return machines::Loader(overrides).load(
      scratch.write("test.replay", fmt::format("game game.toml\n{}\n", lines)));
}

verify::Playthrough RomGame::play(std::string_view lines,
                                  const std::vector<std::string>& sets) const {
  return verify::play(load(lines, sets));
}

std::string RomGame::rows(std::string_view lines, const std::vector<std::string>& sets) const {
  std::string text;
  REQUIRE(outcome(verify::write_trace(load(lines, sets), [&](auto piece) { text += piece; })) ==
          "sound");
  return text.substr(text.find('\n', text.find("frame,player")) + 1);
}

std::string RomGame::error(std::string_view lines) const {
  try {
    return "none, and it is " + outcome(play(lines));
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string outcome(const verify::Playthrough& playthrough) {
  if (playthrough.fault) return playthrough.fault->text();
  return playthrough.failed_expects.empty() ? "sound" : playthrough.failed_expects[0].text();
}

}  // namespace framelock::testing
