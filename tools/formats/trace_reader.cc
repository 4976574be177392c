#include "tools/formats/trace_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "tools/base/text.h"
#include "tools/formats/cell.h"

namespace framelock::formats {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr int max_lines_in_record = 100;

// Returns the text after the `#`. A spreadsheet may have quoted it and padded it with empty cells.
std::optional<std::string_view> comment_of(std::string_view line) {
  const std::size_t mark = line.find_first_not_of("\" \t");
  if (mark == none || line[mark] != '#') return std::nullopt;
  return line.substr(mark + 1, line.find_last_not_of(",;\" \t") - mark);
}

// Returns the separator of the line of names. A tab counts only if there is no comma or semicolon.
char separator_of(std::string_view names) {
  std::string unquoted;
  bool is_quoted = false;
  for (const char c : trim(names)) {
    is_quoted = is_quoted != (c == '"');
    if (!is_quoted) unquoted += c;
  }
  for (const char separator : {',', ';', '\t'}) {
    if (unquoted.find(separator) != none) return separator;
  }
  return ',';
}

}  // namespace

TraceReader::TraceReader(std::istream& stream, const std::filesystem::path& name, Source source)
    : lines_(stream, name, max_row_bytes), source_(source) {
  while (const auto line = lines_.next()) {
    if (const auto comment = comment_of(*line); comment && source_ != Source::program) {
      lines_.here([&] { provenance_.read_line(*comment); });
    } else if (line->starts_with("version https://git-lfs.")) {
      lines_.fail(
          "this is a Git LFS pointer in place of the trace; install git-lfs and run 'git lfs "
          "pull', or give actions/checkout 'lfs: true'");
    } else if (!is_filler(*line)) {
      if (provenance_ != Provenance{}) source_ = Source::golden;
      lines_.here([&] { read_names(*line); });
      return;
    }
  }
  lines_.fail("there is no line of column names, such as frame,x,y");
}

std::optional<std::size_t> TraceReader::find(std::string_view name) const {
  return find_name(Cells(names_.begin(), names_.end()), name);
}

bool TraceReader::starts_comment(std::string_view text) const {
  return text.starts_with('#') && source_ != Source::program &&
         (source_ == Source::golden || text.size() == 1 || is_blank(text[1]));
}

bool TraceReader::is_filler(std::string_view line) const {
  if (source_ == Source::program) return trim(line).empty();
  if (line.find_first_not_of(",;\" \t") == none) return true;
  return starts_comment(line.substr(line.find_first_not_of("\" \t")));
}

void TraceReader::read_names(std::string_view line) {
  names_line_ = lines_.number();
  separator_ = separator_of(line);
  split_record(line);
  while (!record_.empty() && record_.back().empty()) record_.pop_back();
  std::set<std::string> taken;
  for (std::size_t place = 0; place < record_.size(); ++place) {
    const std::string_view name = record_[place];
    if (name.empty() && source_ != Source::unknown) continue;
    names_.push_back(name.empty() ? fmt::format("column {}", place + 1) : std::string(name));
    places_.push_back(place);
    if (!taken.insert(lowered(names_.back())).second) {
      throw InputError(fmt::format("column {} is there twice", quote(name)));
    }
  }
  is_plain_ = separator_ == ',' && places_.size() == record_.size();
}

const Cells* TraceReader::next() {
  auto line = lines_.next();
  while (line && is_filler(*line)) line = lines_.next();
  if (!line) return nullptr;
  split_record(*line);
  if (is_plain_ && record_.size() == names_.size()) return &record_;

  cells_.clear();
  for (std::size_t place = 0; place < record_.size(); ++place) {
    if (cells_.size() < places_.size() && place == places_[cells_.size()]) {
      cells_.push_back(record_[place]);
    } else if (!record_[place].empty()) {
      if (cells_.size() < places_.size())
        lines_.fail(fmt::format("{} stands in a column with no name", quote(record_[place])));
      // A title above the names is taken for them, so the message says where they were read.
      lines_.fail(fmt::format("the row has more values than there are columns; line {} names {}",
                              names_line_, names_.size()));
    }
  }
  if (cells_.size() < names_.size()) {
    lines_.fail(fmt::format("the row has no value for {}", names_[cells_.size()]));
  }
  return &cells_;
}

void TraceReader::split_record(std::string_view line) {
  if (split_bare(line) || try_split(line)) return;
  const std::size_t first_line = lines_.number();
  joined_ = line;
  for (int count = 1; count < max_lines_in_record; ++count) {
    const auto more = lines_.next();
    if (!more || joined_.size() > max_row_bytes) break;
    if (try_split(joined_.append("\n").append(*more))) return;
  }
  throw InputError(lines_.name(), first_line, "a quote is opened and never closed");
}

// This is the fast path for a line of only cells and commas. Returns false for any other line.
bool TraceReader::split_bare(std::string_view line) {
  if (separator_ != ',') return false;
  record_.clear();
  const char* begin = line.data();
  for (const char& c : line) {
    if (c <= '\'') return false;  // this covers blanks, quotes and #
    if (c == ',') record_.emplace_back(std::exchange(begin, &c + 1), &c);
  }
  record_.emplace_back(begin, line.data() + line.size());
  return true;
}

// Returns false if the text ends within quotes.
bool TraceReader::try_split(std::string_view rest) {
  record_.clear();
  edited_.clear();
  edited_.reserve(2 * rest.size());  // so that no cell in it moves
  const bool may_comment = rest.find('#') != none;
  for (std::size_t at = 0;; ++at) {
    while (at < rest.size() && is_blank(rest[at]) && rest[at] != separator_) ++at;
    std::optional<std::string_view> quoted;
    if (at < rest.size() && rest[at] == '"') {
      if (at + 1 == rest.size()) return false;
      const std::size_t begin = edited_.size();
      for (++at; at < rest.size() && (rest[at] != '"' || rest.substr(++at).starts_with('"'));) {
        edited_ += rest[at++];
        if (at == rest.size()) return false;
      }
      quoted = std::string_view(edited_).substr(begin);
    }
    const std::size_t begin = at;
    const auto is_comment = [&] {
      return may_comment && at > 0 && is_blank(rest[at - 1]) && starts_comment(rest.substr(at));
    };
    while (at < rest.size() && rest[at] != separator_ && !is_comment()) ++at;
    const std::string_view bare = trim(rest.substr(begin, at - begin));
    if (quoted && !bare.empty()) {
      lines_.fail(fmt::format("{} follows a closing quote", quote(bare)));
    }
    record_.push_back(plain_value(quoted ? trim(*quoted) : bare));
    if (at == rest.size() || rest[at] != separator_) return true;
  }
}

std::string_view TraceReader::plain_value(std::string_view cell) {
  if (cell.starts_with('\'') && source_ != Source::program) return without_guard(cell);
  // Where commas do not split the cells, a spreadsheet may write 1.5 as 1,5.
  if (separator_ == ',' || cell.find(',') == none) return cell;
  std::string pointed(cell);
  pointed[cell.find(',')] = '.';
  if (!parse_number(pointed)) return cell;
  edited_ += pointed;
  return std::string_view(edited_).substr(edited_.size() - cell.size());
}

}  // namespace framelock::formats
