using System;
using Ruse.Interop;

namespace Ruse {

  /// <summary>Later versions may add more.</summary>
  public enum FaultKind {
    DivisionByZero = 1,
    IndexOutOfRange,
    QueueFull,
    NoRoomForEvent,
    WeightNotFinite,
    ExternUnbound,
    EntityGone,
    CallsTooDeep,
    OverBudget,
    CorruptState,
    NoResult = 12,
    NoHook,
    /// <summary>A callback has thrown an exception, or the game has called <see cref="Agent.Fault"/>.</summary>
    ByGame
  }

  /// <summary>An agent has unwound and stopped; or, in cleanup, has lost the rest of one block.</summary>
  public sealed class Fault {
    internal unsafe Fault(World world, ruse_fault* fault) {
      Agent = new Agent(world, fault->agent);
      Kind = fault->kind;
      Message = Utf8.Read(fault->message);
      File = Utf8.Read(fault->position.file);
      Line = (int)fault->position.line;
      Column = (int)fault->position.column;
      Stack = Utf8.Read(fault->stack);
      InCleanup = fault->in_cleanup != 0;
    }

    internal Fault(Agent agent, Exception exception) {
      Agent = agent;
      Kind = FaultKind.ByGame;
      Message = Describe(exception);
      Exception = exception;
    }

    public Agent Agent { get; }
    public FaultKind Kind { get; }
    public string Message { get; }
    /// <summary>The place in the script. It is empty if the agent had stopped already, or was gone.</summary>
    public string File { get; } = "";
    public int Line { get; }
    public int Column { get; }
    /// <summary>What the agent was running, as <see cref="Ruse.Agent.Format"/> gives it.</summary>
    public string Stack { get; } = "";
    public bool InCleanup { get; }
    /// <summary>What a callback threw, or null.</summary>
    public Exception Exception { get; internal set; }

    public override string ToString() {
      string place = File != "" ? $"{File}:{Line}:{Column}: " : "";
      return $"{place}agent {Agent} faulted: {Exception?.ToString() ?? Message}";
    }

    // It must not throw, though an exception's own Message may.
    internal static string Describe(Exception exception) {
      try {
        return $"{exception.GetType()}: {exception.Message}".Replace('\0', ' ');
      } catch (Exception) {
        return exception.GetType().ToString();
      }
    }
  }

}
