#include "tools/search/repair/rewrite.h"

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/replay_writer.h"
#include "tools/formats/tuning_file.h"

namespace framelock::search {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_replay_bytes = std::size_t{1} << 30;

void replace_frames(std::string& line, std::uint32_t frames) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t begin = line.find_first_of(digits);
  line.replace(begin, line.find_first_not_of(digits, begin) - begin, std::to_string(frames));
}

void replace_reference(std::string& line, const std::string& was, const std::string& now) {
  const std::size_t keyword_end = line.find_first_of(" \t", line.find_first_of("glstGLST"));
  const std::size_t begin = line.find_first_not_of(" \t", keyword_end);
  line.replace(begin, was.size() + (line[begin] == '"' ? 2 : 0), now);
}

bool still_leads_to(const fs::path& file, const std::string& reference, const fs::path& output) {
  std::error_code ignored;
  return file.empty() || fs::equivalent(resolve_path(output, reference), file, ignored);
}

bool still_gives_tuning(const std::string& reference, const formats::Replay& replay,
                        const fs::path& output) {
  try {
    const formats::NamedTuning named = formats::load_tuning(reference, {}, output);
    std::error_code ignored;
    return named.tuning == replay.scenario.pack->rules().tuning &&
           (named.path.empty() || fs::equivalent(named.path, replay.scenario.tuning_path, ignored));
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

void write_retimed(const formats::Replay& replay, std::span<const Retiming> changes,
                   const fs::path& output) {
  const std::string text = read_file(replay.path, max_replay_bytes);
  std::istringstream stream(text);
  const formats::ReplayHead head = formats::parse_replay(stream, replay.path, [](const auto&) {});

  std::vector<std::string> lines{""};
  for (const char c : text) {
    lines.back() += c;
    if (c == '\n') lines.emplace_back();
  }
  for (const Retiming& change : changes) replace_frames(lines[change.hold.line - 1], change.frames);

  AtomicFile file(output);
  formats::DiskFolder folder(output);
  const formats::Scenario& scenario = replay.scenario;
  for (const auto& [reference, path] : {std::pair(head.game, scenario.game_path),
                                        {head.level, scenario.level_path},
                                        {head.setup, scenario.setup.value_or("")}}) {
    if (still_leads_to(path, reference.text, output)) continue;
    replace_reference(lines[reference.line - 1], reference.text,
                      formats::format_reference(path, folder));
  }
  if (scenario.pack && !still_gives_tuning(head.tuning.text, replay, output)) {
    replace_reference(lines[head.tuning.line - 1], head.tuning.text,
                      formats::tuning_reference(scenario, folder));
  }
  for (std::size_t seat = 0; seat < head.saves.size(); ++seat) {
    if (still_leads_to(scenario.saves[seat].path, head.saves[seat].text, output)) continue;
    lines[head.saves[seat].line - 1] = formats::save_line(scenario, folder);
    break;
  }
  for (const formats::KeyLine& key : scenario.keys) {
    const auto was = std::ranges::find(head.keys, key.line, &formats::KeyLine::line);
    if (was == head.keys.end()) {
      lines[head.game.line - 1] += key.text();
    } else if (was->value != key.value) {
      lines[key.line - 1] = key.text();
    }
  }
  for (const std::string& line : lines) file.write(line);
  file.commit();
}

}  // namespace framelock::search
