// The tests use no framework, since one would need reflection, which a fully ahead-of-time run does not have.
using System;
using System.Collections.Generic;
using Ruse;

static class Check {
  public static void That(bool holds, string what) {
    if (!holds)
      throw new Exception($"expected that {what}");
  }

  public static void Equal(object actual, object expected) => That(Equals(actual, expected),
                                                                   $"`{actual}` is `{expected}`");

  public static void Lines(List<string> log, params string[] expected) {
    Equal(string.Join(" | ", log), string.Join(" | ", expected));
    log.Clear();
  }

  public static T Throws<T>(Action action)
      where T : Exception {
    try {
      action();
    } catch (Exception thrown) when (thrown.GetType() == typeof(T)) {
      return (T)thrown;
    }
    throw new Exception($"expected {typeof(T)}");
  }

  public static void Refused(Status status, string part, Action action) {
    RuseException refusal = Throws<RuseException>(action);
    That(refusal.Status == status && refusal.Message.Contains(part),
         $"`{refusal.Message}` is {status} and has `{part}`");
  }
}
