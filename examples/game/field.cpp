#include "field.h"

#include <algorithm>
#include <cmath>

namespace duel {
namespace {

constexpr SDL_FRect field_area{24, 84, 792, 576};

float share_of(ruse_time part, ruse_time whole) {
  return whole <= 0 ? 1 : std::clamp(static_cast<float>(part) / static_cast<float>(whole), 0.0f, 1.0f);
}

class FieldPainter {
 public:
  FieldPainter(Canvas& canvas, const Fight& fight)
      : canvas_(canvas),
        fight_(fight),
        scene_(fight.arena().scene()),
        now_(fight.arena().state().now),
        metre_(std::min(field_area.w / scene_.width, field_area.h / scene_.height)) {}

  void paint() {
    paint_floor();
    for (const arena::Body& body : fight_.arena().state().bodies) paint_activity(body);
    paint_walls();
    for (const arena::Body& body : fight_.arena().state().bodies) paint_body(body);
    for (const LogEntry& entry : fight_.log()) paint_health_change(entry);
    paint_margins();
    paint_health(fight_.player(), field_area.x, carried_items());
    paint_health(fight_.boss(), field_area.x + field_area.w - bar_width, "");
    if (fight_.arena().is_decided()) paint_verdict();
  }

 private:
  static constexpr float bar_width = 376;

  Point on_screen(Point place) const { return Point{field_area.x, field_area.y} + place * metre_; }
  SDL_Color colour_of(const arena::Body& body) const {
    return !body.is_character() ? palette::life : &body == &fight_.player() ? palette::player : palette::boss;
  }

  void fill_cells(const arena::Wall& cells, SDL_Color colour, float drop = 0) {
    const Point corner = on_screen({static_cast<float>(cells.x), static_cast<float>(cells.y)});
    canvas_.box({corner.x, corner.y + drop, cells.width * metre_, cells.height * metre_}, colour);
  }

  void paint_floor() {
    fill_cells({0, 0, scene_.width, scene_.height}, palette::floor);
    for (int y = 0; y < scene_.height; ++y) {
      for (int x = y % 2; x < scene_.width; x += 2) fill_cells({x, y}, palette::tile);
    }
  }

  void paint_walls() {
    for (const arena::Wall& wall : scene_.walls) fill_cells(wall, palette::shadow, 8);
    for (const arena::Wall& wall : scene_.walls) fill_cells(wall, palette::wall);
  }

  // Covers whatever a blow's wedge drew outside the field.
  void paint_margins() {
    const Point end = on_screen({static_cast<float>(scene_.width), static_cast<float>(scene_.height)});
    constexpr float far = 4 * Canvas::width;
    canvas_.box({0, 0, far, field_area.y}, palette::night);
    canvas_.box({0, 0, field_area.x, far}, palette::night);
    canvas_.box({0, end.y, far, far}, palette::night);
    canvas_.box({end.x, 0, far, far}, palette::night);
  }

  // A blow shows where it will land, fills up as it nears, and flashes when it does.
  void paint_blow(const arena::Body& body, const arena::Animation& animation, ruse_time played) {
    const auto wedge = [&](float inner, float outer, SDL_Color colour) {
      canvas_.slice(on_screen(body.position), inner, outer, body.facing, animation.arc, colour);
    };
    const float reach = animation.reach * metre_;
    if (played > animation.hit_to) {
      wedge(0, reach, faded(colour_of(body), 0.5f * (1 - share_of(played - animation.hit_to, RUSE_SECOND / 6))));
    } else if (played >= animation.hit_from) {
      wedge(0, reach, faded(colour_of(body), 0.7f));
    } else {
      wedge(0, reach, faded(colour_of(body), 0.12f));
      wedge(0, reach * share_of(played, animation.hit_from), faded(colour_of(body), 0.25f));
      wedge(reach - 2, reach, faded(colour_of(body), 0.8f));
    }
  }

  void paint_activity(const arena::Body& body) {
    using Kind = arena::Activity::Kind;
    const arena::Activity& activity = body.activity;
    const Point centre = on_screen(body.position);
    const float rim = body.radius * metre_ + 6;
    const ruse_time played = now_ - activity.started;
    if (activity.kind == Kind::block) {
      canvas_.slice(centre, rim, rim + 5, body.facing, 140, palette::text);
    } else if (activity.kind == Kind::animation && !scene_.animation(activity.subject).blow.is_harmless()) {
      paint_blow(body, scene_.animation(activity.subject), played);
    } else if (activity.kind == Kind::animation || activity.kind == Kind::item) {
      const float arc = 360 * share_of(played, activity.ends - activity.started);
      canvas_.slice(centre, rim, rim + 3, arc / 2 - 90, arc, palette::fire);
    }
  }

  void paint_body(const arena::Body& body) {
    const Point centre = on_screen(body.position);
    const float radius = body.radius * metre_;
    if (!body.present) return canvas_.disc(centre, radius, faded(colour_of(body), 0.2f));
    canvas_.disc(centre + Point{0, 4}, radius + 1, palette::shadow);
    const auto is_active = [](const arena::Affliction& affliction) { return affliction.active; };
    if (std::any_of(body.afflictions.begin(), body.afflictions.end(), is_active))
      canvas_.disc(centre, radius + 5, faded(palette::fire, 0.6f));
    canvas_.disc(centre, radius, colour_of(body));
    for (const float side : {-32.0f, 32.0f})
      canvas_.disc(centre + arena::heading(body.facing + side) * (radius * 0.62f), radius * 0.15f, palette::night);
  }

  void paint_health_change(const LogEntry& entry) {
    const float age = share_of(now_ - entry.time, RUSE_SECOND);
    const long change = std::lround(entry.health_change);
    if (change == 0 || age >= 1) return;
    canvas_.text(on_screen(entry.place) - Point{0, 44 + 30 * age}, (change > 0 ? "+" : "") + std::to_string(change),
                 faded(change > 0 ? palette::life : palette::text, 2 - 2 * age), 20, 0.5f);
  }

  std::string carried_items() const {
    std::string text;
    for (size_t i = 0; i < scene_.items.size(); ++i)
      text += scene_.items[i].name + " ×" + std::to_string(fight_.player().items[i]) + "  ";
    return text;
  }

  void paint_health(const arena::Body& body, float x, const std::string& detail) {
    canvas_.text({x, 24}, body.name, colour_of(body), 18);
    canvas_.text({x + bar_width, 27}, detail + std::to_string(std::lround(body.health)), palette::faint,
                 Canvas::text_size, 1);
    canvas_.box({x, 52, bar_width, 12}, palette::tile);
    canvas_.box({x, 52, bar_width * body.health / body.full_health, 12}, colour_of(body));
  }

  void paint_verdict() {
    const Point middle{field_area.x + field_area.w / 2, field_area.y + field_area.h / 2};
    const bool won = fight_.player().present;
    canvas_.box({field_area.x, middle.y - 56, field_area.w, 112}, faded(palette::night, 0.8f));
    canvas_.text(middle - Point{0, 40}, won ? "You won" : "You fell", won ? palette::player : palette::boss, 40, 0.5f);
    canvas_.text(middle + Point{0, 18}, "R to fight again", palette::faint, Canvas::text_size, 0.5f);
  }

  Canvas& canvas_;
  const Fight& fight_;
  const arena::Scene& scene_;
  ruse_time now_;
  float metre_;  // on the screen
};

}  // namespace

void draw_field(Canvas& canvas, const Fight& fight) { FieldPainter(canvas, fight).paint(); }

}  // namespace duel
