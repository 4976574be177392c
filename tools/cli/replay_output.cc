#include "tools/cli/replay_output.h"

#include <fmt/core.h>

#include <fstream>
#include <string>
#include <vector>

#include "tools/base/backup.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/cli/outputs.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_head.h"
#include "tools/formats/replay_writer.h"
#include "tools/maps/load_level.h"
#include "tools/verify/suite.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

// This does not parse the replay, because one with a mistake on another line is still pinned.
bool has_pinned_line(const fs::path& replay) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::ifstream text(replay, std::ios::binary);
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    for (const std::string_view part : split(line, '\r')) {
      if (equal_ignoring_case(formats::without_comment(part), "pinned")) return true;
    }
  }
  return false;
}

// A golden stands beside the name that was blessed, which may be any link on the way to the file.
bool has_golden(const fs::path& replay) {
  std::error_code error;
  for (fs::path name = fs::absolute(replay); !error;) {
    name = real_path(name.parent_path()) / name.filename();
    if (fs::exists(verify::golden_path(name), error)) return true;
    name = name.parent_path() / fs::read_symlink(name, error);
  }
  return false;
}

}  // namespace

Option ReplayOutput::force_option() {
  return {"--force", "", &is_forced_,
          "Let the output replace even a replay that has a golden or is pinned, and keep a backup"};
}

void ReplayOutput::check(const fs::path& output, const fs::path& own_input) const {
  if (output.empty()) return;
  const fs::path file = real_path(output);
  if (!own_input.empty() && file == real_path(own_input)) return;
  check_output(output, ".replay");
  if (std::error_code ignored; is_forced_ || !fs::is_regular_file(file, ignored)) return;
  const bool is_pinned = has_pinned_line(file);
  if (!is_pinned && !has_golden(output)) return;
  throw InputError(output,
                   fmt::format("this would replace a test, which {}; choose another name, or give "
                               "--force",
                               is_pinned ? "is pinned" : "has a golden"));
}

void ReplayOutput::write(const fs::path& output, const std::function<void()>& writer,
                         const fs::path& own_input) const {
  check(output, own_input);
  replace_with_backup(output, writer);
}

bool ReplayOutput::save(const formats::ReplayDraft& draft, const fs::path& output,
                        std::string_view remark) const {
  std::vector<fs::path> copies;
  write(output, [&] { copies = formats::save_replay(draft, output, maps::load_level); });
  fmt::print("wrote {}{}\n", printable_path(output), remark);
  for (const fs::path& copy : copies) {
    fmt::print("  with {}, its own copy of the {}\n", printable_path(copy),
               formats::toml_files.has(copy) ? "tuning" : "level");
  }
  return !copies.empty();
}

}  // namespace framelock::cli
