// lcov 2 refuses a file whose lines, branches and functions disagree, as optimised code's may. So
// this leaves out the little that would, and never adds a hit.

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "tools/base/text.h"
#include "tools/inspect/coverage/formats.h"

namespace framelock::inspect {
namespace {

// A comma ends a field.
std::string lcov_name(std::string_view name) {
  std::string text;
  for (const char c : printable(name)) text += c == ',' ? "\\x2c" : std::string(1, c);
  return text;
}

class LcovRecord {
 public:
  explicit LcovRecord(const Coverage::File& file) {
    const Coverage::Function* last = nullptr;
    for (const auto& [number, line] : file.lines) {
      const auto after = file.functions.upper_bound(number);
      const auto* function = after == file.functions.begin() ? nullptr : &std::prev(after)->second;
      // The initialiser of a global may stand below a function that never runs.
      if (function != nullptr && function->visits.empty() && !line.visits.empty()) continue;
      if (function != std::exchange(last, function)) add_function(number, *function);
      add_line(number, line);
    }
  }

  std::string text() const {
    return fmt::format("{}{}FNF:{}\nFNH:{}\n{}BRF:{}\nBRH:{}\n{}LF:{}\nLH:{}\nend_of_record\n",
                       function_rows_, function_count_rows_, functions_.all, functions_.run,
                       branch_rows_, branches_.all, branches_.run, line_rows_, lines_.all,
                       lines_.run);
  }

 private:
  // A function must start on a line that has code, and overloads need names of their own.
  void add_function(int line, const Coverage::Function& function) {
    std::string name = lcov_name(function.name);
    while (!names_.insert(name).second) name += fmt::format(" (line {})", line);
    function_rows_ += fmt::format("FN:{},{}\n", line, name);
    function_count_rows_ += fmt::format("FNDA:{},{}\n", function.visits.size(), name);
    functions_.add(!function.visits.empty());
  }

  void add_line(int number, const Coverage::Line& line) {
    line_rows_ += fmt::format("DA:{},{}\n", number, line.visits.size());
    lines_.add(!line.visits.empty());
    const auto is_reached = [](const auto& each) { return each.has_jumped || each.has_gone_on; };
    if (!line.visits.empty() && std::ranges::none_of(line.branches, is_reached)) return;
    for (int way = 0; const Coverage::Branch& branch : line.branches) {
      for (const bool is_run : {branch.has_gone_on, branch.has_jumped}) {
        const std::string_view count = !is_reached(branch) ? "-" : is_run ? "1" : "0";
        branch_rows_ += fmt::format("BRDA:{},0,{},{}\n", number, way++, count);
        branches_.add(is_run);
      }
    }
  }

  std::set<std::string> names_;
  std::string function_rows_;
  std::string function_count_rows_;
  std::string branch_rows_;
  std::string line_rows_;
  Share functions_;
  Share branches_;
  Share lines_;
};

}  // namespace

std::string to_lcov(const Coverage& coverage) {
  std::string text = "TN:framelock\n";
  for (const auto& [path, file] : coverage.files) {
    std::error_code missing;
    const std::string whole = std::filesystem::canonical(path, missing).string();
    // The format has no way to escape a path.
    if (missing || printable(whole) != whole) continue;
    text += fmt::format("SF:{}\n{}", whole, LcovRecord(file).text());
  }
  return text;
}

}  // namespace framelock::inspect
