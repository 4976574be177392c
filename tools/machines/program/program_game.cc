#include "tools/machines/kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/buttons.h"
#include "tools/formats/cell.h"
#include "tools/machines/program/program_run.h"

namespace framelock::machines {
namespace fs = std::filesystem;
using formats::Column;
namespace {

// The machine derives from this, so that its columns exist before the Machine does.
struct ProgramOutput {
  ProgramOutput(const GameSource& source, std::vector<std::string> environment,
                const formats::StepSource& inputs)
      : run(source, std::move(environment), inputs), printed(columns_of(run)) {}

  static formats::Columns columns_of(const ProgramRun& run) {
    std::vector<Column> own;
    for (const std::string& name : run.names()) {
      if (parse_number(name)) {
        run.fail(fmt::format("printed {} where a header of column names must be", quote(name)));
      }
      if (formats::holds_state(name)) own.push_back({name, Column::Kind::word});
    }
    if (own.empty()) run.fail("printed no column but frame, player and buttons");
    try {
      return formats::Columns(std::move(own));
    } catch (const InputError& error) {
      run.fail(fmt::format("printed a bad header: {}", error.what()));
    }
  }

  ProgramRun run;
  formats::Columns printed;
};

class ProgramMachine final : private ProgramOutput, public Machine {
 public:
  ProgramMachine(const GameSource& source, std::vector<std::string> environment,
                 const formats::StepSource& inputs)
      : ProgramOutput(source, std::move(environment), inputs),
        Machine(printed),
        rows_(source.scenario.player_count,
              std::vector<std::string>(printed.traced().size(), "-")) {
    for (const std::string& name : run.names()) places_.push_back(printed.index_of(name));
  }

  void step(const sim::Pads& pads) override {
    ++frames_;
    for (std::size_t seat = 0; seat < rows_.size(); ++seat) {
      const formats::Cells& cells = run.next_row();
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (places_[i] >= formats::first_game_column) {
          rows_[seat][places_[i]] = cells[i];
        } else {
          check_echo(places_[i], cells[i], seat, pads[seat]);
        }
      }
    }
  }

  std::vector<std::string> finish() override {
    run.finish();
    return {};
  }

  formats::Value read(std::size_t seat, std::size_t column) const override {
    return {.word = &rows_[seat][column]};
  }

 private:
  // A program may print the trace's first columns too. The trace keeps ours, so they must agree.
  void check_echo(std::size_t column, std::string_view cell, std::size_t seat, sim::Pad pad) {
    if (column == formats::buttons_column) {
      if (cell == std::to_string(pad.bits) ||
          equal_ignoring_case(cell, formats::format_buttons(pad)))
        return;
    } else {
      if (frames_ == 1 && seat == 0) counts_from_zero_[column] = formats::same_cell(cell, "0");
      const std::size_t ours = column == formats::frame_column ? frames_ : seat + 1;
      if (formats::same_cell(cell, std::to_string(ours - counts_from_zero_[column]))) return;
    }
    run.fail(
        fmt::format("printed {} as the {} of player {}; rows must come in order, and a column "
                    "that means something else needs another name",
                    quote(cell), printed[column].name, seat + 1));
  }

  std::vector<std::vector<std::string>> rows_;  // by seat, then by column
  std::vector<std::size_t> places_;             // of each of the program's cells among those
  std::size_t frames_ = 0;
  std::array<bool, 2> counts_from_zero_{};
};

std::string variable_for(std::string_view key) {
  std::string name = "FRAMELOCK_KEY_";
  for (const unsigned char c : key)
    name += std::isalnum(c) != 0 ? static_cast<char>(std::toupper(c)) : '_';
  return name;
}

// Returns nothing for what is not a file, or is too large to be worth the time.
std::string bytes_to_digest(const fs::path& path) {
  constexpr std::size_t most = std::size_t{64} << 20;
  std::error_code error;
  return fs::is_regular_file(path, error) && fs::file_size(path, error) <= most
             ? read_file(path, most)
             : "";
}

// The digest covers the command's words, and each file in the game's folder that a word names.
std::string code_digest(const formats::GameFile& file) {
  std::string code;
  for (const std::string& word : file.program) {
    code += word + '\n';
    if (fs::path(word).is_relative()) code += bytes_to_digest(file.path.parent_path() / word);
  }
  return formats::digest_of(code);
}

// Each run starts a process, and each frame is a line of text.
constexpr std::uint32_t frame_cost_of_a_program = 1000;

Traits program_traits(const GameSource& source) {
  Traits traits = source.traits();
  traits.snapshots = Snapshots::none;
  traits.frame_cost = frame_cost_of_a_program;
  return traits;
}

class ProgramGame final : public Game {
 public:
  ProgramGame(SourcePointer source, std::vector<formats::TuningKey> keys, std::string code,
              SetupPointer setup = {})
      : Game(program_traits(*source), std::move(setup)),
        source_(std::move(source)),
        keys_(std::move(keys)),
        code_(std::move(code)) {}

  std::unique_ptr<Machine> switch_on(const formats::StepSource& inputs) const override {
    constexpr std::array<std::string_view, 3> ours{
        "FRAMELOCK_PLAYERS=", "FRAMELOCK_LEVEL=", "FRAMELOCK_KEY_"};
    std::vector<std::string> environment = process::environment_without(ours);
    const formats::LevelPath level(source_->scenario.level_path);
    environment.push_back(fmt::format("{}{}", ours[0], traits().player_count));
    environment.push_back(
        fmt::format("{}{}", ours[1],
                    level.file.empty() ? "" : fs::canonical(level.file).string() + level.part));
    for (const formats::TuningKey& key : keys_)
      environment.push_back(variable_for(key.name) + '=' + key.value);
    return std::make_unique<ProgramMachine>(*source_, std::move(environment), inputs);
  }

  std::vector<formats::TuningKey> keys() const override { return keys_; }

  GamePointer with(formats::Overrides overrides) const override {
    std::vector<formats::TuningKey> keys = keys_;
    for (const auto& [target, value] : overrides) {
      for (formats::TuningKey& key : keys) {
        if (!target.is(traits().owner, key.name)) continue;
        // A key that was a number must stay one, and `parse` throws the usual error if it does not.
        if (parse_number(key.value) && !parse_number(value)) key.parse(value);
        key.value = value;
      }
    }
    return std::make_shared<ProgramGame>(source_, std::move(keys), code_, setup());
  }

  formats::Provenance provenance() const override {
    formats::Provenance provenance = Game::provenance();
    const fs::path& level = source_->scenario.level_path;
    if (!level.empty() && !source_->level) {
      const formats::LevelPath parts(level);
      provenance.level = formats::digest_of(bytes_to_digest(parts.file) + parts.part);
    }
    if (source_->level) provenance.start = format_starts(source_->level->starts);
    provenance.code = code_;
    return provenance;
  }

 private:
  std::shared_ptr<Game> copy() const override {
    return std::make_shared<ProgramGame>(source_, keys_, code_);
  }

  SourcePointer source_;
  std::vector<formats::TuningKey> keys_;
  std::string code_;
};

}  // namespace

GamePointer open_program(const SourcePointer& source) {
  std::vector<formats::TuningKey> keys;
  for (const formats::GameFile::Entry& key : source->file.keys) {
    const auto is_twin = [&](auto& other) {
      return variable_for(other.name) == variable_for(key.name);
    };
    if (std::ranges::any_of(keys, is_twin)) {
      throw InputError(source->file.path, key.line,
                       fmt::format("two keys would both be {}", variable_for(key.name)));
    }
    keys.push_back({key.name, key.value.value_or("")});
  }
  return std::make_shared<ProgramGame>(source, std::move(keys), code_digest(source->file));
}

}  // namespace framelock::machines
