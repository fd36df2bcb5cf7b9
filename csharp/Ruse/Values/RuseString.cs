using System;

namespace Ruse {

  /// <summary>
  /// A script's <c>string</c>. <see cref="World.Intern"/> makes one, and <see cref="World.Text"/> reads it.
  /// </summary>
  public readonly struct RuseString : IEquatable<RuseString> {
    internal readonly uint Number;

    internal RuseString(uint number) {
      Number = number;
    }

    public static bool operator ==(RuseString a, RuseString b) => a.Number == b.Number;
    public static bool operator !=(RuseString a, RuseString b) => a.Number != b.Number;
    public bool Equals(RuseString other) => this == other;
    public override bool Equals(object other) => other is RuseString text && this == text;
    public override int GetHashCode() => Number.GetHashCode();
  }

}
