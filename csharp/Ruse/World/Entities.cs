// Ticks, and what the game tells a world between them.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Ruse.Interop;

namespace Ruse {

  public sealed unsafe partial class World {
    readonly TextCache texts = new TextCache();

    /// <summary>
    /// Runs the agents that have something to do. The time is the game's own, from 0 up, and never goes back.
    /// </summary>
    public void Tick(RuseTime now) {
      using (Call call = Change()) call.Check(Native.ruse_world_tick(handle, now.Nanoseconds));
    }

    /// <summary>The time of the latest tick.</summary>
    public RuseTime Now {
      get { using (Read()) return new RuseTime(Native.ruse_world_now(handle)); }
    }

    public long TickCount {
      get { using (Read()) return (long)Native.ruse_world_tick_count(handle); }
    }

    public WorldCounts Counts {
      get { using (Read()) return new WorldCounts(Native.ruse_world_count(handle)); }
    }

    /// <summary>The agent starts in the next tick. From a callback, use <see cref="RequestSpawn"/>.</summary>
    public Agent Spawn(AgentType type, int team = NoTeam) {
      using (Call call = Change()) {
        ulong agent;
        call.Check(Native.ruse_agent_spawn(handle, Find(type), team, &agent));
        return new Agent(this, agent);
      }
    }

    /// <summary><see cref="WorldOptions.OnSpawned"/> gets the agent with this tag, at the end of the tick.</summary>
    public void RequestSpawn(AgentType type, ulong tag, int team = NoTeam) {
      using (Call call = Change()) call.Check(Native.ruse_agent_request_spawn(handle, Find(type), team, tag));
    }

    /// <summary>A thing with no mind, such as the player, that scripts can refer to.</summary>
    public Entity SpawnEntity() {
      using (Call call = Change()) {
        ulong entity;
        call.Check(Native.ruse_entity_spawn(handle, &entity));
        return new Entity(entity);
      }
    }

    /// <summary>Makes room for so many agents of a type in all. Spawning also grows the world as needed.</summary>
    public void Reserve(AgentType type, int count) {
      if (count < 0)
        throw new ArgumentOutOfRangeException(nameof(count));
      using (Call call = Change()) call.Check(Native.ruse_world_reserve(handle, Find(type), (uint)count));
    }

    /// <summary>An agent unwinds first. Every <c>entity?</c> that held it then reads <c>none</c>.</summary>
    public void Destroy(Entity entity) {
      using (Call call = Change()) call.Check(Native.ruse_entity_destroy(handle, entity.Bits));
    }

    /// <summary>Drops the shared keys of a team that has no members.</summary>
    public void ForgetTeam(int team) {
      using (Call call = Change()) call.Check(Native.ruse_team_forget(handle, team));
    }

    public bool IsAlive(Entity entity) {
      using (Read()) return Native.ruse_entity_alive(handle, entity.Bits) != 0;
    }

    /// <summary>Whether the entity is alive, and has a mind.</summary>
    public bool TryGetAgent(Entity entity, out Agent agent) {
      using (Read()) {
        ruse_agent_info info;
        bool isAgent = Native.ruse_agent_describe(handle, entity.Bits, &info) != 0;
        agent = isAgent ? new Agent(this, entity.Bits) : default(Agent);
        return isAgent;
      }
    }

    /// <summary>
    /// Those that are alive now, by index. With their user data, a game finds its characters after a load.
    /// </summary>
    public Entity[] ListEntities() {
      var entities = new List<Entity>();
      using (Read()) {
        for (ulong next = 0; (next = Native.ruse_entity_next(handle, next)) != 0;) entities.Add(new Entity(next));
      }
      return entities.ToArray();
    }

    /// <summary>
    /// 64 bits of the game's own. Snapshots, saves, reloads and recordings keep them, and the hash leaves them out.
    /// </summary>
    public void SetUserData(Entity entity, ulong data) {
      using (Call call = Change()) call.Check(Native.ruse_entity_set_user_data(handle, entity.Bits, data));
    }

    /// <summary>0 until they are set, and for an entity that is gone.</summary>
    public ulong GetUserData(Entity entity) {
      using (Read()) return Native.ruse_entity_user_data(handle, entity.Bits);
    }

    public void Set<T>(WorldSense<T> sense, T value)
        where T : struct {
      using (Call call = Change()) {
        fixed(byte* bytes = &Raw.StartOf(ref value)) {
          call.Check(Native.ruse_world_sense_write_as(handle, Find(sense), sense.Layout.Pointer, bytes));
        }
      }
    }

    public T Get<T>(WorldSense<T> sense)
        where T : struct {
      T value = default(T);
      using (Call call = Read()) {
        fixed(byte* bytes = &Raw.StartOf(ref value)) {
          call.Check(Native.ruse_world_sense_read_as(handle, Find(sense), sense.Layout.Pointer, bytes));
        }
      }
      return value;
    }

    /// <summary>Writes one key of many agents in one call. One that fails does not stop the rest.</summary>
    public void SetMany<T>(Key<T> key, ReadOnlySpan<Entity> agents, ReadOnlySpan<T> values)
        where T : struct {
      if (agents.Length != values.Length)
        throw new ArgumentException("there must be a value for each agent", nameof(values));
      using (Call call = Change()) {
        fixed(Entity* entities = &MemoryMarshal.GetReference(agents)) {
          fixed(byte* bytes = &MemoryMarshal.GetReference(MemoryMarshal.AsBytes(values))) {
            call.Check(Native.ruse_key_write_many_as(handle, entities, (uint)agents.Length, Find(key),
                                                     key.Layout.Pointer, bytes, (IntPtr)key.Layout.Size));
          }
        }
      }
    }

    /// <summary>Equal texts give equal strings. After a rollback, intern a text again.</summary>
    public RuseString Intern(string text) {
      using (Call call = Change()) {
        uint number;
        fixed(byte* bytes = Utf8.Borrow(text, nameof(text)))
            call.Check(Native.ruse_string_intern(handle, bytes, &number));
        return new RuseString(number);
      }
    }

    /// <summary>It makes garbage only for a text that it has not given lately.</summary>
    public string Text(RuseString text) {
      using (Read()) return texts.Read(Native.ruse_string_text(handle, text.Number));
    }
  }

}
