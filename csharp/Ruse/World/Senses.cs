// Senses that a whole agent type reads from an array.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Ruse.Interop;

namespace Ruse {

  /// <summary>The values of a bound sense, by <see cref="Agent.Slot"/>. They must not change during a tick.</summary>
  public sealed class SenseArray<T>
      where T : struct {
    // Not a T[], since not every runtime can pin an array of enums.
    internal readonly long[] Words;

    internal SenseArray(int length, int size) {
      Length = length;
      Words = new long[(long)length * size / sizeof(long) + 1];
    }

    public int Length { get; }

    public T this[int slot] {
      get {
        return AsSpan()[slot];
      }
      set {
        Span<T> values = AsSpan();
        values[slot] = value;
      }
    }

    public Span<T> AsSpan() => MemoryMarshal.Cast<long, T>(new Span<long>(Words)).Slice(0, Length);
  }

  public sealed unsafe partial class World {
    // By the handles of the agent type and the sense.
    readonly Dictionary<long, object> pins = new Dictionary<long, object>();
    // A reload renumbers handles, so the arrays from before it stay pinned for good.
    readonly List<object> earlierPins = new List<object>();

    /// <summary>
    /// For crowds: agents of this type read the sense from the array that this gives, with no call for each. A spawn
    /// beyond its end is refused: bind again, and fill the new array.
    /// </summary>
    public SenseArray<T> BindSense<T>(AgentType type, Key<T> sense, int count)
        where T : struct {
      if (count < 0)
        throw new ArgumentOutOfRangeException(nameof(count));
      var values = new SenseArray<T>(count, (sense ?? throw new ArgumentNullException(nameof(sense))).Layout.Size);
      Bind(type, sense, sense.Layout, values.Words, count);
      return values;
    }

    /// <summary>Each agent keeps its last value.</summary>
    public void UnbindSense<T>(AgentType type, Key<T> sense)
        where T : struct {
      Bind(type, sense, sense?.Layout, null, 0);
    }

    void Bind(AgentType type, Declaration sense, Layout layout, long[] words, int count) {
      using (Call call = Change()) {
        uint agents = Find(type), key = Find(sense);
        GCHandle pin = GCHandle.Alloc(words ?? new long[1], GCHandleType.Pinned);
        IntPtr values = words != null ? pin.AddrOfPinnedObject() : IntPtr.Zero;
        Status status =
            Native.ruse_sense_bind_as(handle, agents, key, layout.Pointer, values, (IntPtr)layout.Size, (uint)count);
        if (status != Status.Ok)
          pin.Free();
        call.Check(status);
        long place = unchecked((long)((ulong)agents << 32 | key));
        if (pins.TryGetValue(place, out object replaced))
          ((GCHandle)replaced).Free();
        pins[place] = pin;
      }
    }

    void KeepPins() {
      earlierPins.AddRange(pins.Values);
      pins.Clear();
    }

    void UnpinSenses() {
      KeepPins();
      foreach (object pin in earlierPins) ((GCHandle)pin).Free();
      earlierPins.Clear();
    }
  }

}
