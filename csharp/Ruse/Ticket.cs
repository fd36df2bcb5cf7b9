using System;
using Ruse.Interop;

namespace Ruse {

  /// <summary>
  /// One start of an extern action. To finish one that is over, or whose agent is gone, does nothing.
  /// </summary>
  public readonly struct Ticket : IEquatable<Ticket> {
    /// <summary>A game needs this only for a ticket that it has kept in a save of its own.</summary>
    public Ticket(Agent agent, uint number) {
      Agent = agent;
      Number = number;
    }

    public Agent Agent { get; }
    public uint Number { get; }

    /// <summary>The agent goes on in the next tick.</summary>
    public void Finish(bool succeeded = true) {
      using (World.Call call = Agent.World.Change()) {
        call.Check(Native.ruse_action_finish(call.Handle, Agent.Entity.Bits, Number, succeeded ? (byte)1 : (byte)0));
      }
    }

    internal unsafe void GiveResult(ref byte result, int size, bool finishes) {
      using (World.Call call = Agent.World.Change()) {
        fixed(byte* bytes = &result) {
          call.Check(finishes
                         ? Native.ruse_action_finish_with(call.Handle, Agent.Entity.Bits, Number, bytes, (IntPtr)size)
                         : Native.ruse_action_set_result(call.Handle, Agent.Entity.Bits, Number, bytes, (IntPtr)size));
        }
      }
    }

    public static bool operator ==(Ticket a, Ticket b) => a.Agent == b.Agent && a.Number == b.Number;
    public static bool operator !=(Ticket a, Ticket b) => !(a == b);
    public bool Equals(Ticket other) => this == other;
    public override bool Equals(object other) => other is Ticket ticket && this == ticket;
    public override int GetHashCode() => unchecked(Agent.GetHashCode() * 31 + (int)Number);
  }

  /// <summary>The ticket of an action that has a result. If it succeeds without one, its agent faults.</summary>
  public readonly struct Ticket<T>
      where T : struct {
    readonly int size;

    public Ticket(Ticket ticket, Layout<T> result) {
      Untyped = ticket;
      size = (result ?? throw new ArgumentNullException(nameof(result))).Size;
    }

    public Ticket Untyped { get; }
    public Agent Agent => Untyped.Agent;
    public static implicit operator Ticket(Ticket<T> ticket) => ticket.Untyped;

    /// <summary>The action succeeds, with this result.</summary>
    public void Finish(T result) => Untyped.GiveResult(ref Raw.StartOf(ref result), size, true);
    /// <summary>Leaves the action running: for a start that replies <see cref="ActionReply.SucceedsAfter"/>.</summary>
    public void SetResult(T result) => Untyped.GiveResult(ref Raw.StartOf(ref result), size, false);
    public void Fail() => Untyped.Finish(false);
  }

}
