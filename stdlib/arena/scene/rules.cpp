#include "stdlib/arena/scene/rules.h"

#include <algorithm>
#include <charconv>

namespace ruse::arena {
namespace {

constexpr size_t most_rules = 256;
constexpr Range metres_range{0, 1000};

constexpr std::string_view built_in_rules = R"({
  "effects": {
    "burning": {"seconds": 3, "damage": 4, "event": "Burning"}
  },
  "animations": {
    "100": {"name": "sword", "seconds": 0.7, "hit": [0.25, 0.35], "link": 0.45, "reach": 2.4, "damage": 14}
  },
  "items": {
    "flask": {"seconds": 1.2, "heal": 50},
    "firebomb": {"seconds": 0.7, "damage": 15, "effect": "burning"}
  }
})";

template <class Named>
Named& find_or_add(std::vector<Named>& all, const std::string& name) {
  const int index = index_by_name(all, name);
  return index == nothing ? all.emplace_back(Named{.name = name}) : all[index];
}

std::optional<int32_t> read_id(Reader& reader, const Json& member) {
  int32_t id = 0;
  const char* end = member.key.data() + member.key.size();
  const auto result = std::from_chars(member.key.data(), end, id);
  if (result.ec == std::errc{} && result.ptr == end) return id;
  reader.report(member.key_place, "an id is a whole number, such as \"3000\"");
  return std::nullopt;
}

void read_effect(Reader& reader, const Json& json, Effect& effect) {
  Fields fields(reader, json, "an effect");
  fields.read_seconds("seconds", effect.length);
  fields.read("damage", effect.damage, {-health_range.most, health_range.most});
  fields.read("pace", effect.pace, {0, 10});
  fields.read("event", effect.event);
  fields.read("sense", effect.sense);
}

void read_blow(Reader& reader, Fields& fields, const Scene& scene, Blow& blow) {
  fields.read("damage", blow.damage, health_range);
  fields.read("knockback", blow.knockback, metres_range);
  if (const Json* posture = fields.find("posture")) blow.posture = reader.number(*posture, health_range);
  fields.read("unblockable", blow.unblockable);
  if (const Json* effect = fields.find("effect")) {
    if (const auto name = reader.name(*effect))
      blow.effect = resolve(reader, scene.effects, {*name, effect->place}, "effect");
  }
}

// A time within an animation, from `earliest` on.
ruse_time read_moment(Reader& reader, const Json& json, const Animation& animation, ruse_time earliest) {
  const ruse_time moment = reader.seconds(json).value_or(earliest);
  if (moment >= earliest && moment <= animation.length) return moment;
  const auto in_seconds = [](ruse_time time) { return number_text(static_cast<double>(time) / RUSE_SECOND); };
  reader.report(json.place, "this must be from " + in_seconds(earliest) + " to " + in_seconds(animation.length),
                "an animation's times come in order: the start of `hit`, its end, `link`, `seconds`");
  return earliest;
}

// Times that are left out keep their share of the length.
void stretch(Animation& animation, ruse_time length) {
  const double factor = static_cast<double>(length) / static_cast<double>(std::max<ruse_time>(animation.length, 1));
  for (ruse_time* time : {&animation.aims_until, &animation.hit_from, &animation.hit_to, &animation.link})
    *time = std::min(length, static_cast<ruse_time>(static_cast<double>(*time) * factor));
  animation.length = length;
}

void read_timing(Reader& reader, Fields& fields, Animation& animation) {
  if (const Json* length = fields.find("seconds"))
    stretch(animation, reader.seconds(*length).value_or(animation.length));
  if (const Json* hit = fields.find("hit")) {
    if (const auto window = reader.tuple(*hit, 2, "[from, to]"); !window.empty()) {
      animation.hit_from = read_moment(reader, window[0], animation, 0);
      animation.hit_to = read_moment(reader, window[1], animation, animation.hit_from);
      animation.aims_until = animation.hit_from * 5 / 8;
      animation.link = std::max(animation.link, animation.hit_to);
    }
  }
  if (const Json* link = fields.find("link")) animation.link = read_moment(reader, *link, animation, animation.hit_to);
  if (const Json* aim = fields.find("aims_until")) animation.aims_until = read_moment(reader, *aim, animation, 0);
  if (const Json* invulnerable = fields.find("invulnerable")) {
    if (const auto window = reader.tuple(*invulnerable, 2, "[from, to]"); !window.empty()) {
      animation.invulnerable_from = read_moment(reader, window[0], animation, 0);
      animation.invulnerable_to = read_moment(reader, window[1], animation, animation.invulnerable_from);
    }
  }
  for (const Json& signal : reader.members(fields.find("signals"), most_rules))
    animation.signals.push_back({read_id(reader, signal).value_or(0), read_moment(reader, signal, animation, 0)});
}

void read_animation(Reader& reader, const Json& json, Scene& scene) {
  const auto id = read_id(reader, json);
  if (!id) return;
  auto& all = scene.animations;
  const auto known = std::find_if(all.begin(), all.end(), [&](const Animation& each) { return each.id == *id; });
  Animation& animation = known != all.end() ? *known : all.emplace_back(Animation{.id = *id, .name = json.key});

  Fields fields(reader, json, "an animation");
  fields.read("name", animation.name);
  read_timing(reader, fields, animation);
  fields.read("reach", animation.reach, metres_range);
  fields.read("arc", animation.arc, {0, 360});
  fields.read("lunge", animation.lunge, metres_range);
  read_blow(reader, fields, scene, animation.blow);
}

void read_item(Reader& reader, const Json& json, Scene& scene) {
  Item& item = find_or_add(scene.items, json.key);
  Fields fields(reader, json, "an item");
  fields.read_seconds("seconds", item.length);
  fields.read("heal", item.heal, health_range);
  fields.read("range", item.range, metres_range);
  read_blow(reader, fields, scene, item.blow);
}

void add_rules(Reader& reader, Fields& fields, Scene& scene) {
  for (const Json& json : reader.members(fields.find("effects"), most_rules))
    read_effect(reader, json, find_or_add(scene.effects, json.key));
  for (const Json& json : reader.members(fields.find("animations"), most_rules)) read_animation(reader, json, scene);
  for (const Json& json : reader.members(fields.find("items"), most_rules)) read_item(reader, json, scene);
}

}  // namespace

const Animation& Scene::animation(int32_t id) const {
  static const Animation plain_swing{.blow = {.damage = 10}};
  const auto found =
      std::find_if(animations.begin(), animations.end(), [&](const auto& each) { return each.id == id; });
  return found == animations.end() ? plain_swing : *found;
}

void read_rules(Reader& reader, Fields& fields, Scene& scene) {
  std::vector<Problem> none;
  const Json built_in = parse_json(built_in_rules, none).value_or(Json{});
  Fields built_in_fields(reader, built_in, "the built-in rules");
  add_rules(reader, built_in_fields, scene);
  add_rules(reader, fields, scene);
}

}  // namespace ruse::arena
