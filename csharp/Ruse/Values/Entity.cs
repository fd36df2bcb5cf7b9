using System;

namespace Ruse {

  /// <summary>A script's <c>entity</c> or <c>entity?</c>. It stays stale once its entity is destroyed.</summary>
  public readonly struct Entity : IEquatable<Entity> {
    /// <summary>The handle as one number, to keep in the game's own saves.</summary>
    public readonly ulong Bits;

    public Entity(ulong bits) {
      Bits = bits;
    }

    public static Entity None => default(Entity);
    public bool IsNone => Bits == 0;
    /// <summary>Small, and unique among the entities that are alive: an index for the game's own arrays.</summary>
    public int Index => unchecked((int)Bits);

    public static bool operator ==(Entity a, Entity b) => a.Bits == b.Bits;
    public static bool operator !=(Entity a, Entity b) => a.Bits != b.Bits;
    public bool Equals(Entity other) => this == other;
    public override bool Equals(object other) => other is Entity entity && this == entity;
    public override int GetHashCode() => Bits.GetHashCode();
    public override string ToString() => IsNone ? "none" : $"#{Index}";
  }

}
