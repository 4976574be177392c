// These are the WebAssembly module's imports and exports. page/core.js is their other side.

#include <string>

#include "tools/play/web/calls.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name
#define FOR_PAGE(name) __attribute__((export_name(#name))) name

extern "C" {
double FROM_PAGE(milliseconds)();
double FROM_PAGE(localTime)();  // as the digits YYYYMMDDHHMMSS
void FROM_PAGE(tell)(const char* line, std::size_t size);
void FROM_PAGE(storeRecording)(const char* json, std::size_t size, bool is_final);
void FROM_PAGE(storeSave)(const char* bytes, std::size_t size);
void FROM_PAGE(openSocket)(std::uint32_t id);
void FROM_PAGE(sendOnSocket)(std::uint32_t id, const char* bytes, std::size_t size);
void FROM_PAGE(closeSocket)(std::uint32_t id);
}

namespace framelock::web {
namespace {

class ImportedPage final : public Page {
 public:
  play::Time now() const override {
    return play::Time(static_cast<std::int64_t>(milliseconds() * 1000));
  }
  std::string calendar_time() const override {
    return std::to_string(static_cast<std::int64_t>(localTime())).insert(8, "-");
  }

  void tell(std::string_view line) override { ::tell(line.data(), line.size()); }
  void store_recording(const Recording& recording, bool is_final) override {
    const std::string json = text_of(json_of(recording));
    storeRecording(json.data(), json.size(), is_final);
  }
  void store_save(std::string_view save) override { storeSave(save.data(), save.size()); }

  void open(std::uint32_t id) override { openSocket(id); }
  void send(std::uint32_t id, std::string_view bytes) override {
    sendOnSocket(id, bytes.data(), bytes.size());
  }
  void close(std::uint32_t id) override { closeSocket(id); }
};

struct Module {
  ImportedPage page;
  Calls calls{page};
  std::string input;
  std::string answer;
};

Module& module() {
  static Module one;
  return one;
}

client::Lanes* lanes() { return module().calls.browser().lanes(); }

}  // namespace

extern "C" {

// Returns where to write the input of the next `call` or `socketReceived`, or null.
char* FOR_PAGE(makeInput)(std::size_t size) try {
  module().input.assign(size, '\0');
  return module().input.data();
} catch (const std::exception&) {
  return nullptr;
}

// The input is JSON of that size, and then the call's bytes. The answer ends with a zero.
const char* FOR_PAGE(call)(std::size_t json_size) {
  const std::string input = std::exchange(module().input, {});
  const std::string_view view = input;
  module().answer = module().calls.call(view.substr(0, json_size), view.substr(json_size));
  return module().answer.c_str();
}

void FOR_PAGE(socketOpened)(std::uint32_t id) {
  if (lanes() != nullptr) lanes()->on_open(id, module().page.now());
}

void FOR_PAGE(socketReceived)(std::uint32_t id) {
  if (lanes() != nullptr) lanes()->on_message(id, module().input, module().page.now());
}

void FOR_PAGE(socketClosed)(std::uint32_t id) {
  if (lanes() != nullptr) lanes()->on_close(id, module().page.now());
}
}

}  // namespace framelock::web
