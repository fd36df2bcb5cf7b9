using System;
using System.Globalization;

namespace Ruse {

  /// <summary>A script's <c>time</c>: an instant on the game's clock, or a duration, in whole nanoseconds.</summary>
  public readonly struct RuseTime : IEquatable<RuseTime>, IComparable<RuseTime> {
    const long Millisecond = 1000000, Second = 1000 * Millisecond, TimeSpanTick = 100;

    public readonly long Nanoseconds;

    public RuseTime(long nanoseconds) {
      Nanoseconds = nanoseconds;
    }

    public static RuseTime Zero => default(RuseTime);
    public static RuseTime Never => new RuseTime(long.MaxValue);
    public static RuseTime FromSeconds(double seconds) => new RuseTime(checked((long)Math.Round(seconds * Second)));
    public static RuseTime FromMilliseconds(long milliseconds) => new RuseTime(checked(milliseconds * Millisecond));
    /// <summary>When a frame starts, at a fixed rate. No rounding adds up, so every peer gets the same.</summary>
    public static RuseTime FromFrames(long frame, int framesPerSecond) {
      return new RuseTime(checked(frame * Second / framesPerSecond));
    }
    public static implicit operator RuseTime(TimeSpan span) => new RuseTime(checked(span.Ticks * TimeSpanTick));

    public double Seconds => (double)Nanoseconds / Second;
    public TimeSpan ToTimeSpan() => new TimeSpan(Nanoseconds / TimeSpanTick);

    public static RuseTime operator +(RuseTime a, RuseTime b) => new RuseTime(checked(a.Nanoseconds + b.Nanoseconds));
    public static RuseTime operator -(RuseTime a, RuseTime b) => new RuseTime(checked(a.Nanoseconds - b.Nanoseconds));
    public static bool operator ==(RuseTime a, RuseTime b) => a.Nanoseconds == b.Nanoseconds;
    public static bool operator !=(RuseTime a, RuseTime b) => a.Nanoseconds != b.Nanoseconds;
    public static bool operator<(RuseTime a, RuseTime b) => a.Nanoseconds < b.Nanoseconds;
    public static bool operator>(RuseTime a, RuseTime b) => b < a;
    public static bool operator <=(RuseTime a, RuseTime b) => !(b < a);
    public static bool operator >=(RuseTime a, RuseTime b) => !(a < b);
    public int CompareTo(RuseTime other) => Nanoseconds.CompareTo(other.Nanoseconds);
    public bool Equals(RuseTime other) => this == other;
    public override bool Equals(object other) => other is RuseTime time && this == time;
    public override int GetHashCode() => Nanoseconds.GetHashCode();
    public override string ToString() => Seconds.ToString("0.#########", CultureInfo.InvariantCulture) + "s";
  }

}
