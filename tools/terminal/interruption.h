// Ctrl-C as a request to stop.
#pragma once

namespace ruse::tools {

// While one lives, Ctrl-C does not end the program, but sets a flag for a long job to look at.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  static bool requested();
  static void clear();

 private:
  void (*previous_)(int);
};

}  // namespace ruse::tools
