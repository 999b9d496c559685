// Lets one thread look at the finished parts of a tape while another is still adding to it.
#pragma once
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "json_tape.h"

class Listening {
 public:
  /// The listener holds it while it looks, and the parser while it adds a key, which may move the others.
  std::mutex keys;

  void tell(const JSONItems &items) {
    std::lock_guard lock(mutex);
    news.push_back(items);
    changed.notify_one();
  }

  void finish() {
    std::lock_guard lock(mutex);
    isFinished = true;
    changed.notify_one();
  }

  /// Waits for news, until the tape is whole and all of it has been told.
  std::optional<JSONItems> next() {
    std::unique_lock lock(mutex);
    changed.wait(lock, [this] { return isFinished || !news.empty(); });
    if (news.empty()) return std::nullopt;
    JSONItems items = news.front();
    news.pop_front();
    return items;
  }

 private:
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<JSONItems> news;
  bool isFinished = false;
};
