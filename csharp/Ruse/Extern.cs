using System;
using Ruse.Interop;

namespace Ruse {

  public delegate void ExternFunction(ExternCall call);
  public delegate ActionReply ActionStart(ExternCall call);
  public delegate void ActionEnd(Ticket ticket, Outcome outcome);

  /// <summary>The game's code for one extern. The generated <c>Bind</c> makes these from an interface.</summary>
  public sealed class Extern {
    internal string Signature;
    internal Layout Arguments, Result;
    internal ExternFunction Call;
    internal ActionStart Start;
    internal ActionEnd End;

    // With a layout for the arguments, the runtime checks both layouts. So their sizes are those of its memory.
    Extern(string name, string signature, Layout arguments, Layout result) {
      Name = name ?? throw new ArgumentNullException(nameof(name));
      Signature = signature;
      Arguments = arguments ?? throw new ArgumentNullException(nameof(arguments));
      Result = result;
    }

    public string Name { get; }

    /// <summary>
    /// An <c>extern fn</c>. The signature may be null, and so is the layout of a result that it lacks.
    /// </summary>
    public static Extern Function(string name, string signature, Layout arguments, Layout result,
                                  ExternFunction function) {
      if (function == null)
        throw new ArgumentNullException(nameof(function));
      return new Extern(name, signature, arguments, result) { Call = function };
    }

    /// <summary>
    /// An <c>extern action</c>. Each start is followed by one call of <paramref name="end"/>, if there is one.
    /// </summary>
    public static Extern Action(string name, string signature, Layout arguments, Layout result, ActionStart start,
                                ActionEnd end = null) {
      if (start == null)
        throw new ArgumentNullException(nameof(start));
      return new Extern(name, signature, arguments, result) { Start = start, End = end };
    }
  }

  /// <summary>One call of an extern. It points into the runtime, so the compiler lets nothing keep it.</summary>
  public unsafe ref struct ExternCall {
    readonly Extern bound;
    readonly byte *arguments, result;

    internal ExternCall(Extern bound, Ticket ticket, byte* arguments, byte* result) {
      this.bound = bound;
      this.arguments = arguments;
      this.result = result;
      Ticket = ticket;
    }

    public Agent Agent => Ticket.Agent;
    /// <summary>Of an action.</summary>
    public Ticket Ticket { get; }

    /// <summary>All of them as one struct, or the only one.</summary>
    public T Arguments<T>()
        where T : struct {
      return Raw.Read<T>(arguments, bound.Arguments.Size);
    }

    /// <summary>Gives a query's result.</summary>
    public void Answer<T>(T value)
        where T : struct {
      if (bound.Call == null || bound.Result == null)
        throw new InvalidOperationException($"`{bound.Name}` is no query");
      Raw.BytesOf(ref value, bound.Result.Size).CopyTo(new Span<byte>(result, bound.Result.Size));
    }
  }

  /// <summary>How a behaviour ended.</summary>
  public enum Outcome { Success, Failure, Timeout, Aborted }

  /// <summary>What the game says as an action starts. The default succeeds at once.</summary>
  public readonly struct ActionReply {
    internal readonly long Code;

    ActionReply(long code) {
      Code = code;
    }

    /// <summary>The game keeps the ticket, and finishes the action later.</summary>
    public static ActionReply Running => new ActionReply(long.MaxValue);
    public static ActionReply SucceedsAfter(RuseTime delay) => new ActionReply(Math.Max(delay.Nanoseconds, 0));
    public static ActionReply FailsAfter(RuseTime delay) => new ActionReply(~Math.Max(delay.Nanoseconds, 0));
  }

}
