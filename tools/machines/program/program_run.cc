#include "tools/machines/program/program_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock::machines {
namespace fs = std::filesystem;
using process::Clock;
namespace {

// A row of this size still fits in a golden's line when it is escaped.
constexpr std::size_t max_row_bytes = 65'536;

bool mentions(const std::vector<std::string>& words, std::string_view mark) {
  return std::ranges::any_of(words,
                             [&](auto& word) { return word.find(mark) != std::string::npos; });
}

void replace_mark(std::string& word, std::string_view mark, const std::string& path) {
  for (auto at = word.find(mark); at != std::string::npos; at = word.find(mark, at + path.size())) {
    word.replace(at, mark.size(), path);
  }
}

}  // namespace

ProgramRun::ProgramRun(const GameSource& source, std::vector<std::string> environment,
                       const formats::StepSource& inputs)
    : source_(source) {
  write_inputs(inputs);
  const process::Launch how = launch(std::move(environment));
  at_line(source.file.path, source.file.program_line, [&] { child_.emplace(how); });
  if (how.logs_output) await_trace_file();
  std::istream& text = how.logs_output ? trace_file_ : output_;
  try {
    reader_.emplace(text, "its CSV", formats::TraceReader::Source::program);
  } catch (const InputError& error) {
    if (child_->wait(Clock::now() + std::chrono::milliseconds(200))) await_exit();
    fail(fmt::format("printed no sound header: {}", error.what()));
  }
}

void ProgramRun::write_inputs(const formats::StepSource& inputs) {
  const auto seats = static_cast<std::size_t>(source_.scenario.player_count);
  std::ofstream file(input_path_);
  inputs([&](const formats::Step& step) {
    const auto* hold = std::get_if<formats::Hold>(&step);
    if (hold == nullptr) return;
    std::string line;
    for (const sim::Pad pad : std::span(hold->pads).first(seats))
      line += std::to_string(pad.bits) + ' ';
    line.back() = '\n';
    for (std::uint32_t frame = 0; frame < hold->frames; ++frame) file << line;
    rows_wanted_ += hold->frames * seats;
  });
  if (!file.flush()) throw InputError(input_path_, "cannot be written");
}

process::Launch ProgramRun::launch(std::vector<std::string> environment) const {
  process::Launch how{source_.file.program, source_.file.path.parent_path(),
                      std::move(environment)};
  if (!mentions(how.words, "{input}")) how.input = input_path_;
  how.logs_output = mentions(how.words, "{trace}");
  for (std::string& word : how.words) {
    replace_mark(word, "{input}", input_path_);
    replace_mark(word, "{trace}", trace_path_);
  }
  return how;
}

void ProgramRun::await_trace_file() {
  for (std::uintmax_t size = 0;;) {
    renew_deadline();
    if (child_->wait(Clock::now() + std::chrono::milliseconds(10))) break;
    std::error_code missing;
    const std::uintmax_t now = fs::file_size(trace_path_, missing);
    // Rows are not being counted yet, and a slow drip of output must not pass for progress.
    constexpr std::uintmax_t progress = 1024;
    has_new_row_ = !missing && now >= size + progress;
    if (has_new_row_) size = now;
    if (size > (rows_wanted_ + 1) * max_row_bytes) {
      fail(fmt::format("wrote more than {} could hold", counted(rows_wanted_, "row")));
    }
    if (Clock::now() >= deadline_) time_out("neither wrote rows nor exited");
  }
  await_exit();
  trace_file_.open(trace_path_, std::ios::binary);
  if (!trace_file_) fail("wrote nothing to {trace}");
}

void ProgramRun::renew_deadline() {
  if (!std::exchange(has_new_row_, false)) return;
  const std::chrono::duration<double> patience(source_.file.timeout_seconds);
  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(patience);
}

std::streamsize ProgramRun::xsgetn(char* bytes, std::streamsize room) {
  renew_deadline();
  const auto count = child_->read({bytes, static_cast<std::size_t>(room)}, deadline_);
  if (!count) {
    time_out(rows_read_ < rows_wanted_ ? fmt::format("printed {} of {}, and then no more",
                                                     rows_read_, counted(rows_wanted_, "row"))
                                       : "printed every row, and then did not exit");
  }
  return static_cast<std::streamsize>(*count);
}

const formats::Cells* ProgramRun::read_row() {
  try {
    return reader_->next();
  } catch (const InputError& error) {
    fail(fmt::format("printed a bad row: {}", error.what()));
  }
}

const formats::Cells& ProgramRun::next_row() {
  const formats::Cells* const cells = read_row();
  if (cells == nullptr) {
    await_exit();
    fail(fmt::format("printed too few rows: {} of {}, which is one for each frame and player",
                     rows_read_, rows_wanted_));
  }
  ++rows_read_;
  has_new_row_ = true;
  std::size_t bytes = 0;
  for (const std::string_view cell : *cells) bytes += cell.size();
  if (bytes > max_row_bytes) fail(fmt::format("printed a row of over {} bytes", max_row_bytes));
  return *cells;
}

void ProgramRun::finish() {
  if (read_row() != nullptr) {
    fail(fmt::format("printed too many rows: more than {}, which is one for each frame and player",
                     rows_wanted_));
  }
  await_exit();
}

void ProgramRun::await_exit() {
  renew_deadline();
  if (!child_->wait(deadline_)) time_out("closed its output, and then did not exit");
  if (const std::string failure = child_->failure(); !failure.empty()) fail(failure);
}

void ProgramRun::time_out(std::string_view what) const {
  Fault fault = fault_of(
      fmt::format("timed out: it {} for {} s; a slow one needs a longer timeout in its game file",
                  what, source_.file.timeout_seconds));
  fault.is_slow = true;
  throw std::move(fault);
}

void ProgramRun::fail(std::string_view what) const { throw fault_of(what); }

Fault ProgramRun::fault_of(std::string_view what) const {
  return Fault(fmt::format("the program of {} ({}) {}", source_.file.path.string(),
                           fmt::join(source_.file.program, " "), what),
               child_->log());
}

}  // namespace framelock::machines
