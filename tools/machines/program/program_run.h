#pragma once

#include <chrono>
#include <cstdint>
#include <fstream>
#include <istream>
#include <optional>
#include <streambuf>
#include <string>
#include <vector>

#include "tools/base/process/child.h"
#include "tools/base/process/scratch_folder.h"
#include "tools/formats/trace_reader.h"
#include "tools/machines/kinds.h"

namespace framelock::machines {

// One run of a user's program: it is handed all of its inputs, and its CSV is read as it comes.
// Whatever the program does wrong is thrown as a Fault.
class ProgramRun : private std::streambuf {
 public:
  // Returns once it has printed its header. `source` must outlive it.
  ProgramRun(const GameSource& source, std::vector<std::string> environment,
             const formats::StepSource& inputs);

  const std::vector<std::string>& names() const { return reader_->names(); }

  // The cells are valid until the next call.
  const formats::Cells& next_row();

  // Call this after the last row.
  void finish();

  [[noreturn]] void fail(std::string_view what) const;

 private:
  std::streamsize xsgetn(char* bytes, std::streamsize room) override;

  void write_inputs(const formats::StepSource& inputs);
  process::Launch launch(std::vector<std::string> environment) const;
  void await_trace_file();
  void await_exit();
  const formats::Cells* read_row();
  void renew_deadline();
  [[noreturn]] void time_out(std::string_view what) const;
  Fault fault_of(std::string_view what) const;

  const GameSource& source_;
  process::ScratchFolder scratch_;
  std::filesystem::path input_path_ = scratch_.path() / "input.txt";
  std::filesystem::path trace_path_ = scratch_.path() / "trace.csv";
  std::uint64_t rows_wanted_ = 0;
  std::uint64_t rows_read_ = 0;
  std::optional<process::Child> child_;
  process::Clock::time_point deadline_;
  bool has_new_row_ = true;  // since the deadline was set
  std::istream output_{this};
  std::ifstream trace_file_;
  std::optional<formats::TraceReader> reader_;
};

}  // namespace framelock::machines
