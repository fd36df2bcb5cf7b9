// The structs of the C API, by their own names. No later version changes them. A function pointer is an IntPtr.
using System;

// The runtime fills them.
#pragma warning disable 649

namespace Ruse.Interop {

  unsafe struct ruse_error {
    public Status status;
    public fixed byte message[4092];
  }

  unsafe struct ruse_position {
    public byte* file;
    public uint line, column;
  }

  struct ruse_allocator {
    public IntPtr allocate, release, user;
  }

  unsafe struct ruse_bytes {
    public byte* data;
    public IntPtr size;
    public ruse_allocator allocator;
  }

  unsafe struct ruse_layout {
    public TypeKind kind;
    public int size;
    public ruse_layout *element, key;
    public int capacity, member_count;
    public ruse_layout_member* members;
  }

  unsafe struct ruse_layout_member {
    public byte* name;
    public ruse_layout* layout;
    public int value;
  }

  unsafe struct ruse_binding {
    public byte *name, signature;
    public IntPtr user, function, start, end;
    public ruse_layout *arguments, result;
  }

  struct ruse_hooks {
    public IntPtr user, on_print, on_fault, on_ended, on_spawned, on_pick_up, on_change, on_script_spawn,
        on_script_destroy;
  }

  unsafe struct ruse_world_def {
    public ruse_allocator allocator;
    public ulong seed;
    public ruse_binding* bindings;
    public IntPtr binding_count;
    public Unbound unbound;
    public ruse_hooks hooks;
    public uint budget, max_requests, max_requests_per_agent;
    public byte no_sleep;
    public uint job_count;
    public IntPtr parallel_for, parallel_user;
  }

  struct ruse_world_counts {
    public ulong faults, dropped, lost_requests, missed_events;
  }

  struct ruse_agent_info {
    public uint type;
    public int slot, team, period;
    public byte faulted;
    public float time_scale;
  }

  unsafe struct ruse_agent_type_info {
    public byte* name;
    public uint size, stack_count;
    public ruse_position position;
    public byte* full_name;
  }

  unsafe struct ruse_extern_info {
    public byte* name;
    public int kind;
    public uint arguments, result;
    public byte has_stand_in, used;
    public ruse_position position;
    public byte* full_name;
  }

  unsafe struct ruse_type_info {
    public TypeKind kind;
    public byte* name;
    public int size, alignment;
    public uint element, key, capacity, element_offset, key_offset, member_count;
    public byte* full_name;
  }

  unsafe struct ruse_fault {
    public ulong agent;
    public FaultKind kind;
    public byte* message;
    public ruse_position position;
    public byte* stack;
    public byte in_cleanup;
  }

  struct ruse_script_spawn {
    public ulong agent, spawner;
    public uint type;
    public int team;
    public ruse_position position;
  }

  unsafe struct ruse_saved_action {
    public ulong agent;
    public uint action;
    public byte* name;
    public uint ticket;
    public byte* arguments;
    public long ends_at;
  }

  unsafe struct ruse_change {
    public ChangeKind kind;
    public ChangeSubject subject;
    public ulong agent;
    public byte* name;
    public byte start_edited;
  }

  struct ruse_recording_def {
    public IntPtr write, user;
    public uint hash_period;
  }

  unsafe struct ruse_link_def {
    public byte *name, script;
    public IntPtr user, on_attach, on_reload, max_backlog, transport;
    public byte* secret;
  }

  unsafe struct ruse_compile_def {
    public byte** import_folders;
    public IntPtr import_folder_count, read_file, user;
    public byte stand_ins, warnings;
    public byte* cache_folder;
  }

  enum TypeKind { Bool, Int, Float, Time, Vec3, String, Entity, Optional, Enum, Struct, List, Map }

}
