#include "tools/machines/loader/load_setup.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/game_file.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"

namespace framelock::machines {
namespace fs = std::filesystem;
namespace {

class SetupReader {
 public:
  SetupReader(const formats::GameFile& game, int player_count)
      : game_(game), player_count_(player_count) {}

  SetupPointer read(const fs::path& path) {
    add_to_chain(path);
    std::ifstream text = open_file(path);
    formats::SetupFile file = formats::parse_setup(text, path, player_count_);
    check_tests_are_run(path, file);
    check_start_is_clear(path, file);
    SetupPointer before;
    if (!file.before.text.empty()) {
      before = at_line(path, file.before.line,
                       [&] { return read(resolve_path(path, file.before.text)); });
    }
    return std::make_shared<const Setup>(Setup{path, std::move(file.steps), std::move(before)});
  }

 private:
  void add_to_chain(const fs::path& path) {
    constexpr std::size_t max_chain = 100;
    const auto first = std::ranges::find(chain_, real_path(path));
    if (first != chain_.end()) {
      std::string circle;
      for (const fs::path& each : std::span(first, chain_.end()))
        circle += each.filename().string() + " names ";
      throw InputError(fmt::format("a set-up cannot lead back to itself, but {}{}", circle,
                                   first->filename().string()));
    }
    if (chain_.size() == max_chain)
      throw InputError(fmt::format("a chain has at most {} set-ups", max_chain));
    chain_.push_back(real_path(path));
  }

  bool is_the_games_own(const fs::path& path) const {
    return game_.setup.is_given() && real_path(path) == real_path(game_.setup.path);
  }

  void check_tests_are_run(const fs::path& path, const formats::SetupFile& file) const {
    if (file.test_line == 0 || (formats::replay_files.has(path) && !is_the_games_own(path))) return;
    throw InputError(
        path, file.test_line,
        "a set-up holds only input, 'wait' and 'set' lines, unless it is also run as a test");
  }

  // A test with no `setup` line starts after the game file's set-up, and a set-up at power-on.
  void check_start_is_clear(const fs::path& path, const formats::SetupFile& file) const {
    if (file.before.line != 0 || !game_.setup.is_given() || is_the_games_own(path)) return;
    const fs::path golden = fs::path(path).replace_extension(formats::golden_files.endings[0]);
    if (std::error_code ignored; file.test_line == 0 && !fs::exists(golden, ignored)) return;
    throw InputError(
        path, 1,
        fmt::format("as a test it starts after {0}, and as a set-up at power-on; give it a "
                    "'setup' line, such as: setup {0}",
                    game_.setup.path.filename().string()));
  }

  const formats::GameFile& game_;
  int player_count_;
  std::vector<fs::path> chain_;  // from the one that is played last
};

}  // namespace

SetupPointer load_setup(const formats::Scenario& scenario) {
  const formats::GameFile game = formats::load_game_file(scenario.game_path);
  SetupReader reader(game, scenario.player_count);
  if (scenario.setup) return scenario.setup->empty() ? nullptr : reader.read(*scenario.setup);
  if (!game.setup.is_given()) return nullptr;
  return at_line(game.path, game.setup.line, [&] { return reader.read(game.setup.path); });
}

}  // namespace framelock::machines
