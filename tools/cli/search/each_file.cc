#include "tools/cli/search/each_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/kinds.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;

std::vector<fs::path> outputs_for(std::span<const fs::path> inputs, const fs::path& output) {
  std::vector<fs::path> outputs(inputs.size(), output);
  std::error_code ignored;
  if (output.empty()) return outputs;
  if (output.has_filename() && !fs::is_directory(output, ignored)) {
    if (inputs.size() == 1) return outputs;
    if (formats::replay_files.has(output) || fs::exists(output, ignored))
      throw InputError(output, "there are several files to write, so name a folder");
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    outputs[i] /= (inputs[i].empty() ? "route" : inputs[i].stem().string()) + ".replay";
    const std::size_t first = std::ranges::find(outputs, outputs[i]) - outputs.begin();
    if (first == i) continue;
    throw InputError(outputs[i],
                     fmt::format("it would be written for both {} and {}; take each by itself",
                                 inputs[first].string(), inputs[i].string()));
  }
  return outputs;
}

Exit for_each_file(std::span<const fs::path> inputs, std::string_view success,
                   const std::function<Exit(std::size_t)>& job) {
  if (inputs.size() == 1) return job(0);
  std::vector<Exit> exits;
  report::ErrorSet errors;
  for (const fs::path& input : inputs) {
    fmt::print("{}:\n", printable_path(input));
    std::fflush(stdout);
    try {
      exits.push_back(job(exits.size()));
    } catch (const InputError& error) {
      report::print_error(errors.add(error) ? error.what() : "it has the same error as above");
      exits.push_back(Exit::bad_input);
    } catch (const machines::Fault& fault) {
      report::print_error(fmt::format("{}: {}", printable_path(input), fault.text()));
      exits.push_back(Exit::failed);
    }
    fmt::print("\n");
  }
  fmt::print("{} of {} {}\n", std::ranges::count(exits, Exit::ok), exits.size(), success);
  return exits.empty() ? Exit::ok : std::ranges::max(exits);
}

}  // namespace framelock::cli
