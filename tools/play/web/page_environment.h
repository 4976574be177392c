#pragma once

#include <string>
#include <string_view>

#include "net/client/lanes.h"
#include "tools/play/environment.h"
#include "tools/play/pad_latch.h"
#include "tools/play/web/recording.h"

namespace framelock::web {

// Page is all that the module needs of JavaScript.
class Page : public client::WebSockets {
 public:
  virtual play::Time now() const = 0;
  // Returns the local date and time as YYYYMMDD-HHMMSS.
  virtual std::string calendar_time() const = 0;

  virtual void tell(std::string_view line) = 0;
  virtual void store_recording(const Recording& recording, bool is_final) = 0;
  virtual void store_save(std::string_view save) = 0;
};

// Gives a session the page's buttons and storage.
class PageEnvironment final : public play::Environment {
 public:
  explicit PageEnvironment(Page& page) : page_(page) {}

  // Call this before each session. Its recordings are named after `title`.
  void begin(std::string_view title, std::string save);
  // Returns the player's save, with the session's progress.
  const std::string& save() const { return save_; }

  void hold(sim::Pad pad) { pad_.hold(pad); }
  Recording recording_of(const play::Take& take);

  play::Time now() const override { return page_.now(); }
  // A browser has no clock for one thread.
  play::Time cpu_time() const override { return page_.now(); }
  sim::Pads take_pads() override { return {pad_.take()}; }
  void tell(std::string_view line) override { page_.tell(line); }
  // A page shows these facts in its own way.
  void report(std::string_view /*line*/) override {}
  void store_replay(play::Take take, Copy copy) override;
  void store_save(std::string save, Copy copy) override;

 private:
  Page& page_;
  play::PadLatch pad_;
  std::string save_;

  std::string stem_;
  std::string take_name_;  // empty until the present take is first stored
  std::string last_time_;
  int takes_at_that_time_ = 0;
  std::uint32_t frames_stored_ = 0;
  play::Interval drafts_{std::chrono::milliseconds(800)};
};

}  // namespace framelock::web
