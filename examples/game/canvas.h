// A window with a few shapes and text, in units that do not depend on its size.
#pragma once

#include <SDL.h>
#include <SDL_ttf.h>

#include <map>
#include <memory>
#include <string>

#include "ruse/arena/geometry.h"

namespace duel {

using ruse::arena::Point;

namespace palette {
inline constexpr SDL_Color night{16, 18, 24, 255};
inline constexpr SDL_Color floor{28, 32, 42, 255};
inline constexpr SDL_Color tile{32, 37, 48, 255};
inline constexpr SDL_Color wall{66, 74, 94, 255};
inline constexpr SDL_Color shadow{0, 0, 0, 80};
inline constexpr SDL_Color text{226, 230, 240, 255};
inline constexpr SDL_Color faint{132, 141, 162, 255};
inline constexpr SDL_Color boss{240, 98, 92, 255};
inline constexpr SDL_Color player{96, 180, 250, 255};
inline constexpr SDL_Color fire{250, 180, 72, 255};
inline constexpr SDL_Color life{120, 214, 150, 255};
inline constexpr SDL_Color mind{190, 156, 250, 255};
}  // namespace palette

SDL_Color faded(SDL_Color colour, float opacity);

class Canvas {
 public:
  static constexpr int width = 1280;
  static constexpr int height = 720;
  static constexpr int text_size = 15;

  // `zoom` is how many pixels a unit has at first. Throws std::runtime_error.
  explicit Canvas(int zoom);

  void clear();
  void box(SDL_FRect area, SDL_Color colour);
  // A slice of a ring, `arc` degrees wide around the angle `middle`.
  void slice(Point centre, float inner, float outer, float middle, float arc, SDL_Color colour);
  void disc(Point centre, float radius, SDL_Color colour) { slice(centre, 0, radius, 0, 360, colour); }
  // `anchor` is 0 to begin at the point, 0.5 to centre on it, and 1 to end at it. Returns the width.
  float text(Point at, const std::string& text, SDL_Color colour, int size = text_size, float anchor = 0);
  void show();
  // Before `show`. Throws std::runtime_error.
  void save_bitmap(const std::string& path);

 private:
  struct Library {
    Library();
    ~Library();
  };
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  TTF_Font* font(int pixels);

  Library library_;
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  std::map<int, Owned<TTF_Font>> fonts_;
  float scale_ = 1;
};

}  // namespace duel
