#include <catch2/catch.hpp>
#include <sstream>

#include "tests/support/scratch.h"
#include "tools/formats/trace_reader.h"

namespace framelock::testing {
namespace {

using formats::column_named;

std::string summary_of(const std::string& text) {
  std::istringstream stream(text);
  formats::TraceReader trace(stream, "a.csv");
  std::ostringstream summary;
  summary << trace.provenance().level;
  for (formats::Row row{}; trace.next(row);) {
    summary << ' ' << row[column_named("frame")] << ' ' << row[column_named("x")] << ' '
            << row[column_named("facing")];
  }
  return summary.str();
}

TEST_CASE("a golden as a spreadsheet saves it is the clean golden") {
  const std::string clean = "# level fnv1a:00c0ffee\nframe,x,facing\n1,1.5,right\n2,-0.0003,left\n";
  const std::string saved = GENERATE_COPY(
      std::string(clean), replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean,
      replaced(clean, "1,1.5", "1.0,1.50"), replaced(clean, "-0.0003", "-3E-04"),
      replaced(clean, ",", " ,\t"), replaced(clean, "\n", ",,\n,,\n\n"),
      replaced(clean, "left\n", "LEFT # turned"), replaced(clean, "frame,x", "Frame,X"),
      replaced(clean, ",", ";"), replaced(clean, ",", "\t"),
      replaced(replaced(replaced(clean, ",", ";"), ".", ","), "\n", ";;\n;;\n"),
      std::string("\"# level fnv1a:00c0ffee\",\"\",\"\"\n\"facing\",\"x\",\"frame\"\n"
                  "\"right\",\"1.5\",\"1\"\n\"left\",\"-0.0003\",\"2\"\n"));
  CHECK(summary_of(saved) == "fnv1a:00c0ffee 1 15000 0 2 -3 1");
}

TEST_CASE("a bad golden names the line and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "a.csv:1: there is no line of column names"},
      {"frame,player,buttons\n", "a.csv:1: no column holds any state"},
      {"frame,speed\n", "a.csv:1: unknown column 'speed'"},
      {"x,X\n", "a.csv:1: column 'X' is there twice"},
      {"frame;x\n1;1.234,5\n", "a.csv:2: x must be a number, not '1.234,5'"},
      {"frame;x\n1,1.5\n", "a.csv:2: frame must be a number, not '1,1.5'"},
      {"frame,x\n1\n", "a.csv:2: the row has no value for x"},
      {"frame,x\n1,1,5\n", "a.csv:2: the row has more values"},
      {"frame,x\n1,\"1,5\"\n", "a.csv:2: x must be a number"},
      {"frame,x\n1,#REF!\n", "a.csv:2: x must be a number, not '#REF!'"},
      {"frame,x\n1,nan\n", "a.csv:2: x must be a number"},
      {"frame,x\n1.5,1\n", "a.csv:2: frame must be a whole number"},
      {"frame,facing\n1,up\n", "a.csv:2: unknown facing 'up'"},
      {"# framelock trace 2\nx\n", "a.csv:1: this trace is version 2"},
  }));
  CHECK_THROWS_WITH(summary_of(text), Catch::StartsWith(message));
}

}  // namespace
}  // namespace framelock::testing
