using System;
using Ruse.Interop;

namespace Ruse {

  /// <summary>Why the runtime has refused a call.</summary>
  public enum Status {
    Ok,
    /// <summary>Memory has run out.</summary>
    Memory,
    /// <summary>Bytecode, a save or a recording is truncated, corrupt, or of another version.</summary>
    Format,
    /// <summary>Externs are missing or mistyped. The message has a line for each.</summary>
    Binding,
    /// <summary>There is no such type, key, event or behaviour, or the agent does not carry the key.</summary>
    NotFound,
    /// <summary>The entity is gone, or has no mind.</summary>
    Stale,
    /// <summary>A value's type is not the script's.</summary>
    Type,
    /// <summary>Such as a time that goes back.</summary>
    Argument,
    /// <summary>It is not allowed from a callback.</summary>
    Busy,
    /// <summary>No room is left for it.</summary>
    Full
  }

  /// <summary>The runtime has refused a call, which has changed nothing.</summary>
  public sealed class RuseException : Exception {
    public RuseException(Status status, string message, Exception cause = null) : base(message, cause) {
      Status = status;
    }

    public Status Status { get; }

    internal static unsafe void Check(Status status, ruse_error* error) {
      if (status != Status.Ok)
        throw new RuseException(status, Utf8.Read(error->message));
    }
  }

}
