using System;
using Ruse.Interop;

namespace Ruse {

  /// <summary>A field of a struct, or a member of an enum, as the game has it.</summary>
  public readonly struct LayoutMember {
    internal readonly string Name;
    internal readonly Layout Type;
    internal readonly int Value;

    /// <summary>A field.</summary>
    public LayoutMember(string name, Layout type, int offset) {
      Name = name;
      Type = type ?? throw new ArgumentNullException(nameof(type));
      Value = offset;
    }

    /// <summary>An enum's member.</summary>
    public LayoutMember(string name, int value) {
      Name = name;
      Type = null;
      Value = value;
    }
  }

  /// <summary>
  /// The structure of a type as the game was compiled with it, so that a world can refuse a script that has another.
  /// <c>ruse build --emit csharp</c> writes these. Make each only once: its memory is never freed, since worlds keep
  /// it.
  /// </summary>
  public unsafe class Layout {
    public static readonly Layout<bool> Bool = new Layout<bool>(TypeKind.Bool, 1);
    public static readonly Layout<int> Int = new Layout<int>(TypeKind.Int, 4);
    public static readonly Layout<float> Float = new Layout<float>(TypeKind.Float, 4);
    public static readonly Layout<RuseTime> Time = new Layout<RuseTime>(TypeKind.Time, 8);
    public static readonly Layout<Vec3> Vec3 = new Layout<Vec3>(TypeKind.Vec3, 12);
    public static readonly Layout<RuseString> String = new Layout<RuseString>(TypeKind.String, 4);
    public static readonly Layout<Entity> Entity = new Layout<Entity>(TypeKind.Entity, 8);
    /// <summary>No arguments, or no fields.</summary>
    public static readonly Layout Empty = new Layout(TypeKind.Struct, 0);

    readonly NativeBlocks memory = new NativeBlocks();
    internal readonly ruse_layout* Pointer;

    internal Layout(TypeKind kind, int size) {
      if (size < 0)
        throw new ArgumentOutOfRangeException(nameof(size));
      Pointer = (ruse_layout*)memory.Allocate(sizeof(ruse_layout));
      Pointer->kind = kind;
      Pointer->size = size;
    }

    /// <summary>Of a value, in bytes.</summary>
    public int Size => Pointer->size;

    /// <summary>With no members, it stands for any enum.</summary>
    public static Layout<T> Enum<T>(params LayoutMember[] members)
        where T : struct {
      var layout = new Layout<T>(TypeKind.Enum, sizeof(int));
      layout.SetMembers(members);
      return layout;
    }

    /// <summary>With no fields, it stands for any type of its size.</summary>
    public static Layout<T> Struct<T>(int size, params LayoutMember[] fields)
        where T : struct {
      var layout = new Layout<T>(TypeKind.Struct, size);
      layout.SetMembers(fields);
      return layout;
    }

    public static Layout<T> Optional<T>(int size, Layout value)
        where T : struct {
      return Container<T>(TypeKind.Optional, size, value, 0);
    }

    public static Layout<T> List<T>(int size, Layout item, int capacity)
        where T : struct {
      return Container<T>(TypeKind.List, size, item, capacity);
    }

    public static Layout<T> Map<T>(int size, Layout key, Layout value, int capacity)
        where T : struct {
      Layout<T> layout = Container<T>(TypeKind.Map, size, value, capacity);
      layout.Pointer->key = (key ?? throw new ArgumentNullException(nameof(key))).Pointer;
      return layout;
    }

    static Layout<T> Container<T>(TypeKind kind, int size, Layout element, int capacity)
        where T : struct {
      var layout = new Layout<T>(kind, size);
      layout.Pointer->element = (element ?? throw new ArgumentNullException(nameof(element))).Pointer;
      layout.Pointer->capacity = capacity;
      return layout;
    }

    void SetMembers(LayoutMember[] members) {
      if (members.Length == 0)
        return;
      var rows = (ruse_layout_member*)memory.Allocate(checked(members.Length * sizeof(ruse_layout_member)));
      for (int index = 0; index < members.Length; ++index) {
        LayoutMember member = members[index];
        rows[index].name = memory.Text(member.Name, nameof(members));
        rows[index].layout = member.Type != null ? member.Type.Pointer : null;
        rows[index].value = member.Value;
      }
      Pointer->members = rows;
      Pointer->member_count = members.Length;
    }
  }

  /// <summary>
  /// The layout of a type whose size has been checked, so the runtime may read and write a whole value.
  /// </summary>
  public sealed class Layout<T> : Layout
      where T : struct {
    internal Layout(TypeKind kind, int size) : base(kind, size) {
      T value = default(T);
      Raw.BytesOf(ref value, size);
    }
  }

}
