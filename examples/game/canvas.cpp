#include "canvas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

namespace duel {
namespace {

template <class T>
T* made(T* thing) {
  if (thing == nullptr) throw std::runtime_error(SDL_GetError());
  return thing;
}

}  // namespace

SDL_Color faded(SDL_Color colour, float opacity) {
  colour.a = static_cast<Uint8>(colour.a * std::clamp(opacity, 0.0f, 1.0f));
  return colour;
}

Canvas::Library::Library() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || TTF_Init() != 0) throw std::runtime_error(SDL_GetError());
}

Canvas::Library::~Library() {
  TTF_Quit();
  SDL_Quit();
}

Canvas::Canvas(int zoom)
    : window_(made(SDL_CreateWindow("Ruse: duel", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width * zoom,
                                    height * zoom, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)),
              SDL_DestroyWindow),
      renderer_(made(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)), SDL_DestroyRenderer) {
  SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
}

void Canvas::clear() {
  SDL_Point pixels{};
  SDL_GetRendererOutputSize(renderer_.get(), &pixels.x, &pixels.y);
  scale_ = std::max(0.1f, std::min(static_cast<float>(pixels.x) / width, static_cast<float>(pixels.y) / height));
  SDL_SetRenderDrawColor(renderer_.get(), palette::night.r, palette::night.g, palette::night.b, SDL_ALPHA_OPAQUE);
  SDL_RenderClear(renderer_.get());
}

void Canvas::box(SDL_FRect area, SDL_Color colour) {
  const SDL_FRect pixels{area.x * scale_, area.y * scale_, area.w * scale_, area.h * scale_};
  SDL_SetRenderDrawColor(renderer_.get(), colour.r, colour.g, colour.b, colour.a);
  SDL_RenderFillRectF(renderer_.get(), &pixels);
}

void Canvas::slice(Point centre, float inner, float outer, float middle, float arc, SDL_Color colour) {
  // A clear rim, one pixel wide, smooths the edge.
  const std::array<float, 3> radii{inner * scale_, outer * scale_, outer * scale_ + 1};
  const int spokes = static_cast<int>(arc / 5) + 2;
  std::vector<SDL_Vertex> vertices;
  std::vector<int> indices;
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const Point direction = ruse::arena::heading(middle - arc / 2 + arc * spoke / (spokes - 1));
    for (int ring = 0; ring < 3; ++ring) {
      const Point at = centre * scale_ + direction * radii[ring];
      const int here = static_cast<int>(vertices.size());
      vertices.push_back({{at.x, at.y}, ring == 2 ? faded(colour, 0) : colour, {}});
      if (spoke > 0 && ring > 0) indices.insert(indices.end(), {here, here - 1, here - 4, here, here - 4, here - 3});
    }
  }
  SDL_RenderGeometry(renderer_.get(), nullptr, vertices.data(), static_cast<int>(vertices.size()), indices.data(),
                     static_cast<int>(indices.size()));
}

TTF_Font* Canvas::font(int pixels) {
  if (!fonts_.contains(pixels)) fonts_.try_emplace(pixels, made(TTF_OpenFont(DUEL_FONT, pixels)), TTF_CloseFont);
  return fonts_.at(pixels).get();
}

float Canvas::text(Point at, const std::string& text, SDL_Color colour, int size, float anchor) {
  TTF_Font* face = font(static_cast<int>(std::lround(size * scale_)));
  const Owned<SDL_Surface> surface(TTF_RenderUTF8_Blended(face, text.c_str(), colour), SDL_FreeSurface);
  if (!surface || colour.a == 0) return 0;  // SDL makes no surface for empty text, and takes alpha 0 for opaque
  const Owned<SDL_Texture> texture(SDL_CreateTextureFromSurface(renderer_.get(), surface.get()), SDL_DestroyTexture);
  const SDL_Rect pixels{static_cast<int>(at.x * scale_ - surface->w * anchor), static_cast<int>(at.y * scale_),
                        surface->w, surface->h};
  SDL_RenderCopy(renderer_.get(), texture.get(), nullptr, &pixels);
  return surface->w / scale_;
}

void Canvas::show() { SDL_RenderPresent(renderer_.get()); }

void Canvas::save_bitmap(const std::string& path) {
  SDL_Point size{};
  SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
  const Owned<SDL_Surface> surface(made(SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 24, SDL_PIXELFORMAT_BGR24)),
                                   SDL_FreeSurface);
  if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_BGR24, surface->pixels, surface->pitch) != 0 ||
      SDL_SaveBMP(surface.get(), path.c_str()) != 0)
    throw std::runtime_error(SDL_GetError());
}

}  // namespace duel
