#include "tools/formats/trace_writer.h"

namespace framelock::formats {

std::string format_trace_head(const Provenance& provenance) {
  std::string head = provenance.lines();
  for (const sim::Field& column : columns) head.append(column.name).push_back(',');
  head.back() = '\n';
  return head;
}

std::string_view RowFormatter::operator()(const Row& row) {
  char* out = text_.data();
#pragma GCC unroll 32
  for (std::size_t i = 0; i < columns.size(); ++i) {
    // Most cells are counters at rest.
    if (columns[i].kind == sim::Field::Kind::count && row[i] >= 0 && row[i] <= 9) {
      *out++ = static_cast<char>('0' + row[i]);
    } else {
      out = sim::write_shown(out, columns[i], row[i]);
    }
    *out++ = ',';
  }
  out[-1] = '\n';
  return {text_.data(), out};
}

}  // namespace framelock::formats
