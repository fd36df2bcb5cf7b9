using System;

namespace Ruse {

  /// <summary>A script's <c>vec3</c>. It only carries a value: do sums in the engine's own vector type.</summary>
  public struct Vec3 : IEquatable<Vec3> {
    public float X, Y, Z;

    public Vec3(float x, float y, float z) {
      X = x;
      Y = y;
      Z = z;
    }

    public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;
    public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);
    public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    public override bool Equals(object other) => other is Vec3 vector && Equals(vector);
    public override int GetHashCode() => unchecked((X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode());
    public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
  }

}
