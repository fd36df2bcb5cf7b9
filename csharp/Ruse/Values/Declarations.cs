// What a script declares. These hold a name and no handle, so one serves every world, and outlasts reloads.
using System;
using System.Collections.Generic;

namespace Ruse {

  enum DeclarationKind { AgentType, Key, Event }

  /// <summary>An agent type, a key or an event, by its full name or a tail of it.</summary>
  public abstract class Declaration {
    static readonly Dictionary<string, int> Numbers = new Dictionary<string, int>();

    internal readonly DeclarationKind Kind;
    // Where each world keeps the handle. Equal names share it, so the worlds' tables stay small.
    internal readonly int Number;

    internal Declaration(DeclarationKind kind, string name) {
      Kind = kind;
      Name = name ?? throw new ArgumentNullException(nameof(name));
      string entry = $"{(int)kind} {name}";
      lock (Numbers) {
        if (!Numbers.TryGetValue(entry, out Number))
          Numbers[entry] = Number = Numbers.Count;
      }
    }

    public string Name { get; }
    public override string ToString() => Name;
  }

  /// <summary>A declaration with a value of a known type.</summary>
  public abstract class Declaration<T> : Declaration
      where T : struct {
    internal Declaration(DeclarationKind kind, string name, Layout<T> layout) : base(kind, name) {
      Layout = layout ?? throw new ArgumentNullException(nameof(layout));
    }

    public Layout<T> Layout { get; }
  }

  /// <summary>A script's <c>agent</c>.</summary>
  public sealed class AgentType : Declaration {
    public AgentType(string name) : base(DeclarationKind.AgentType, name) {}
  }

  /// <summary>A blackboard key, a shared key or a sense.</summary>
  public sealed class Key<T> : Declaration<T>
      where T : struct {
    public Key(string name, Layout<T> layout) : base(DeclarationKind.Key, name, layout) {}
  }

  /// <summary>A <c>world sense</c>, which has one value for all agents.</summary>
  public sealed class WorldSense<T> : Declaration<T>
      where T : struct {
    public WorldSense(string name, Layout<T> layout) : base(DeclarationKind.Key, name, layout) {}
  }

  /// <summary>An event with no fields.</summary>
  public sealed class ScriptEvent : Declaration {
    public ScriptEvent(string name) : base(DeclarationKind.Event, name) {}
  }

  /// <summary>An event whose fields are a struct, or whose only field is of this type.</summary>
  public sealed class ScriptEvent<T> : Declaration<T>
      where T : struct {
    public ScriptEvent(string name, Layout<T> layout) : base(DeclarationKind.Event, name, layout) {}
  }

}
