// What becomes of an exception in a callback. It faults the callback's agent, and reaches OnFault with that fault. If
// the agent cannot fault, OnFault gets it when the outermost call ends. If there is no agent, that call throws it.
using System;
using System.Collections.Generic;
using Ruse.Interop;

namespace Ruse {

  public sealed unsafe partial class World {
    // Those that the game has not been told of yet.
    readonly List<Fault> thrown = new List<Fault>();

    void Blame(ulong agent, Exception exception, bool isInExtern = false) {
      var fault = new Fault(new Agent(this, agent), exception);
      thrown.Add(fault);
      if (agent == 0)
        return;
      fixed(byte* message = Utf8.Borrow(fault.Message, nameof(exception))) {
        if (isInExtern) {
          Native.ruse_extern_fault(handle, agent, message);
        } else {
          Native.ruse_agent_fault(handle, agent, message);
        }
      }
    }

    internal void Keep(Exception exception) => Blame(0, exception);

    Fault WithItsException(Fault fault) {
      for (int index = 0; fault.Kind == FaultKind.ByGame && index < thrown.Count; ++index) {
        // The runtime may have cut the message short.
        if (thrown[index].Agent != fault.Agent ||
            !thrown[index].Message.StartsWith(fault.Message, StringComparison.Ordinal))
          continue;
        fault.Exception = thrown[index].Exception;
        thrown.RemoveAt(index);
        break;
      }
      return fault;
    }

    // Gives those that have no agent, or null.
    Exception[] ReportThrown() {
      var unowned = new List<Exception>();
      while (thrown.Count != 0) {
        Fault[] faults = thrown.ToArray();
        thrown.Clear();
        foreach (Fault fault in faults) {
          try {
            if (fault.Agent.Entity.IsNone) {
              unowned.Add(fault.Exception);
            } else {
              options.OnFault?.Invoke(fault);
            }
          } catch (Exception exception) {
            unowned.Add(exception);
          }
        }
      }
      return unowned.Count != 0 ? unowned.ToArray() : null;
    }
  }

}
